package dev.gyre.bench;

import dev.gyre.net.Connection;
import dev.gyre.net.NetException;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;

/** A server on loopback that sends back what it receives, on one thread. */
record EchoServer(SocketAddress address, Runnable shutdown) {
  private static final SocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @ChannelHandler.Sharable
  private static final class NettyEcho extends ChannelInboundHandlerAdapter {
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The void promise is Netty's cheapest write.
    public void channelRead(ChannelHandlerContext context, Object bytes) {
      context.write(bytes, context.voidPromise());
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
      context.flush();
    }
  }

  static EchoServer netty() {
    EventLoopGroup group = ExecutorLoop.nettyGroup();
    SocketAddress address =
        new ServerBootstrap()
            .group(group)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childHandler(new NettyEcho())
            .bind(ANY_PORT)
            .syncUninterruptibly()
            .channel()
            .localAddress();
    return new EchoServer(address, () -> ExecutorLoop.shutDown(group));
  }

  static EchoServer gyre() {
    GyreLoop loop = new GyreLoop(false);
    return new EchoServer(loop.listen(ANY_PORT, EchoServer::echo), loop::stop);
  }

  private static void echo(Connection connection) {
    try {
      connection.setOption(StandardSocketOptions.TCP_NODELAY, true);
    } catch (NetException failure) {
      throw new IllegalStateException(failure);
    }
    connection.setListener(
        new Connection.Listener() {
          @Override
          public void received(byte[] bytes) {
            connection.write(ByteBuffer.wrap(bytes));
          }
        });
    connection.resume();
  }
}
