// Asks the server about the open script, and shows its answers.
import { h } from '../../viewer/src/dom';
import { mount, type Viewer } from '../../viewer/src/mount';
import type { Editor } from './editor';
import { headline, ordersOf } from './orders';
import { outputPanel } from './output';
import { readRun, type Run } from './run';
import type { Script } from './scripts';
import * as server from './server';
import type { Status } from './status';
import type { Views } from './views';

export class Results {
  readonly output = outputPanel(() => this.stepThrough());
  private script: Script;
  /** The text that the results are of. */
  private source = '';
  private run: Run | undefined;
  private orders: server.Order[] = [];
  /** The tokens that `run` was made with. */
  private replays: string[] = [];
  private viewer: Viewer | undefined;
  private busy = false;

  constructor(
    script: Script,
    private readonly editor: Editor,
    private readonly views: Views,
    private readonly status: Status,
  ) {
    this.script = script;
  }

  /** Forgets all results, and takes up the script as it is now. */
  restart(script: Script) {
    [this.script, this.source, this.orders] = [script, script.text, []];
    this.setRun(undefined);
    this.views.offer('orders', false);
    this.views.show('code');
  }

  runScript = () =>
    this.ask('Running…', this.script.text, async (source) => {
      const run = readRun(await server.trace(source, []));
      return () => {
        this.setRun(run);
        this.status.announce(run.failure?.message ?? `It ran, with exit code ${run.exitCode}.`);
        if (!run.failure) return this.stepThrough();
        this.views.show('code');
        this.markFailure();
        this.editor.focus();
      };
    });

  findOrders = () =>
    this.ask('Trying every order…', this.script.text, async (source) => {
      const found = await server.orders(source);
      return () => {
        this.orders = found.outcomes;
        const pane = this.views.pane('orders');
        pane.replaceChildren(...ordersOf(found, source, (index) => this.openOrder(index)));
        this.views.show('orders');
        this.status.announce(headline(found));
        pane.focus();
      };
    });

  /** Opens an order where it parts from the default, and the default where it parts from the next. */
  private openOrder(index: number) {
    const pair = [this.orders[index], ...this.orders.slice(index === 0 ? 1 : 0)].slice(0, 2);
    const replays = pair.map((order) => order.replay);
    void this.ask('Replaying…', this.source, async (source) => {
      const run = readRun(await server.trace(source, replays));
      return () => {
        this.setRun(run, replays, `order ${index + 1} of ${this.orders.length}`);
        this.stepThrough();
        this.markFailure();
      };
    });
  }

  /** Saves what is in view: every order, the run that is being stepped through, or the code. */
  exportPage = () => {
    const { current } = this.views;
    const of = current === 'orders' ? 'orders' : 'run';
    const replays = current === 'steps' ? this.replays : [];
    const download = `${this.script.name}-${of}.html`;
    const source = current === 'code' ? this.script.text : this.source;
    return this.ask('Exporting…', source, async () => {
      const href = URL.createObjectURL(await server.page(of, source, replays));
      h('a', { href, download }).click();
      // The download has to start before its address goes.
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      this.status.announce(`Saved as ${download}.`);
      return undefined;
    });
  };

  /** `request` returns the way to show its answer, which is dropped if the script was left. */
  private async ask(
    activity: string,
    source: string,
    request: (source: string) => Promise<(() => void) | undefined>,
  ) {
    if (this.busy) return;
    const { script } = this;
    this.busy = true;
    this.status.clear();
    this.status.working(activity);
    try {
      const show = await request(source);
      if (!show || script !== this.script) return;
      if (source !== this.source) this.restart(script);
      this.source = source;
      show();
    } catch (error) {
      this.status.fail(error instanceof Error ? error.message : String(error));
    } finally {
      this.busy = false;
      this.status.working();
    }
  }

  private setRun(run: Run | undefined, replays: string[] = [], which = '') {
    [this.run, this.replays] = [run, replays];
    this.output.render(run, which);
    this.editor.clearMark();
    this.viewer?.destroy();
    this.views.offer('steps', run !== undefined);
    const pane = this.views.pane('steps');
    const title = [this.script.title, which].filter(Boolean).join(' · ');
    const options = { embedded: true, title, keyboard: pane };
    this.viewer = run && mount(pane, run.trace, { ...options, event: run.event });
  }

  private markFailure() {
    const failure = this.run?.failure;
    if (failure?.line !== undefined && this.script.text === this.source) {
      this.editor.mark(failure.line, failure.message);
    } else if (failure && this.views.current === 'code') {
      this.status.fail(failure.message);
    }
  }

  private stepThrough() {
    this.views.show('steps');
    this.views.pane('steps').focus();
  }
}
