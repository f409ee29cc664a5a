package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.js.nodes.promise.PromiseReactionJobNode;
import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.PromiseRejectionTracker;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Rejections;
import dev.gyre.node.engine.wording.Wording;
import java.util.ArrayDeque;

/**
 * Hands GraalJS's promise jobs and rejections to the loop.
 *
 * <p>GraalJS has no hook for a job being queued, and would run its queue ahead of the ticks. So its
 * private queue is replaced by one that forwards each job and stays empty.
 */
public final class Promises {
  private static final HiddenKey REJECTION = new HiddenKey("Rejection");

  /** One of the engine's promise jobs, as it waits in the loop's promise queue. */
  record Job(JSFunctionObject function) implements Runnable {
    @Override
    public void run() {
      JSFunction.call(JSArguments.createZeroArg(Undefined.instance, function));
    }
  }

  /** Set once a realm keeps its own jobs. */
  boolean sortsByRealm;

  private final JSRealm realm;
  private final EventLoop loop;
  private boolean hasFreshError;

  Promises(JSRealm realm, EventLoop loop) {
    this.realm = realm;
    this.loop = loop;
    // Inside a call from Java, as the engine now believes it is, it runs no jobs by itself.
    JSAgent agent = realm.getAgent();
    agent.interopBoundaryEnter();
    // With the queue empty, this only lets go of WeakRef targets and runs finalizers.
    loop.onEachTurn(() -> agent.processAllPromises(true));
    PrivateFields.set(JSAgent.class, "promiseJobsQueue", agent, new ToLoop());
  }

  /**
   * Has the loop report rejections.
   *
   * @param unhandled a JavaScript function of the promise and its reason
   * @param handledLate a JavaScript function of the promise
   */
  public void trackRejections(Object unhandled, Object handledLate) {
    realm
        .getContext()
        .setPromiseRejectionTracker(realm.getAgent(), new Tracker(unhandled, handledLate));
  }

  /** Forgets the async context that a throw left in place. */
  public void clearAsyncContext() {
    realm.getAgent().asyncContextSwap(AsyncContext.empty());
  }

  void errorMade() {
    hasFreshError = true;
  }

  private final class ToLoop extends ArrayDeque<JSFunctionObject> {
    @Override
    public void push(JSFunctionObject job) {
      if (hasFreshError) {
        hasFreshError = false;
        Object key = PrivateFields.getStatic(PromiseReactionJobNode.class, "ARGUMENT_KEY");
        Wording.mend(JSObjectUtil.getHiddenProperty(job, key));
      }
      if (sortsByRealm) {
        Surroundings.of(Purposes.realmOf(job)).add(new Job(job));
      } else {
        loop.queueMicrotask(new Job(job));
      }
    }
  }

  private final class Tracker implements PromiseRejectionTracker {
    private final Object unhandled;
    private final Object handledLate;

    Tracker(Object unhandled, Object handledLate) {
      this.unhandled = unhandled;
      this.handledLate = handledLate;
    }

    @Override
    public void promiseRejected(JSDynamicObject promise, Object reason) {
      Wording.mend(reason);
      Callback report =
          new Callback.WithArguments(realm, unhandled, Undefined.instance, promise, reason);
      Rejections.Rejection rejection =
          new Rejections.Rejection() {
            @Override
            protected void unhandled() {
              report.run();
            }

            @Override
            protected void handledLate() {
              new Callback.WithArguments(realm, handledLate, Undefined.instance, promise).run();
            }
          };
      JSObjectUtil.putHiddenProperty(promise, REJECTION, rejection);
      loop.rejections().rejected(rejection);
    }

    @Override
    public void promiseRejectionHandled(JSDynamicObject promise) {
      if (JSObjectUtil.getHiddenProperty(promise, REJECTION)
          instanceof Rejections.Rejection known) {
        loop.rejections().handled(known);
      }
    }

    // These two serve only the multipleResolves event, which Node has deprecated.
    @Override
    public void promiseRejectedAfterResolved(JSDynamicObject promise, Object value) {}

    @Override
    public void promiseResolvedAfterResolved(JSDynamicObject promise, Object value) {}
  }
}
