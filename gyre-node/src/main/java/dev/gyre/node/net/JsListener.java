package dev.gyre.node.net;

import dev.gyre.net.Connection;
import dev.gyre.net.NetException;
import dev.gyre.node.engine.realm.Callback;

/** Tells one JavaScript function of each event of a connection, by name. */
record JsListener(Callback callback) implements Connection.Listener {
  @Override
  public void connected() {
    callback.call("connected");
  }

  @Override
  public void received(byte[] bytes) {
    callback.call("received", bytes);
  }

  @Override
  public void ended() {
    callback.call("ended");
  }

  @Override
  public void drained() {
    callback.call("drained");
  }

  @Override
  public void finished() {
    callback.call("finished");
  }

  @Override
  public void failed(NetException failure) {
    callback.call("failed");
  }

  @Override
  public void closed() {
    callback.call("closed");
  }
}
