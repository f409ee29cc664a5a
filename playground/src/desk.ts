// Runs one task at a time, and shows its results for as long as they are of the open script.
import { button } from '../../viewer/src/dom';
import { mount, type Viewer } from '../../viewer/src/mount';
import { outcomesOf, type Search } from '../../viewer/src/outcomes';
import type { Editor } from './editor';
import { save, type Tab } from './export';
import { outputPanel } from './output';
import * as tasks from './results';
import { Results, type Task } from './results';
import type { Run } from './run';
import type { Script } from './scripts';
import { ScriptProblem, Server } from './server';
import type { Status } from './status';
import type { View, Views } from './views';

export class Desk {
  readonly output = outputPanel((view) => this.views.go(view));
  private results = new Results('');
  private work: AbortController | undefined;
  private stepping: { run: Run; viewer: Viewer } | undefined;
  private listed: Search | undefined;

  constructor(
    private script: Script,
    private readonly editor: Editor,
    private readonly views: Views,
    private readonly status: Status,
  ) {}

  /** Forgets all results and all work, and takes up another script. */
  open(script: Script) {
    this.script = script;
    this.stop();
    this.restart();
  }

  private restart() {
    this.results = new Results(this.script.text);
    this.render();
  }

  private get isStale(): boolean {
    return this.results.source !== this.script.text && !this.results.isEmpty;
  }

  run = () => this.askOfTheEditor('Running…', tasks.run);
  search = () => this.askOfTheEditor('Searching…', tasks.search);
  predict = () =>
    this.askOfTheEditor(
      'Running, without telling…',
      tasks.predict((check) => void this.ask('Checking…', check)),
    );

  stop = () => {
    this.work?.abort();
    this.work = undefined;
    this.status.working();
  };

  private askOfTheEditor(activity: string, task: Task) {
    if (this.results.source !== this.script.text) this.restart();
    return this.ask(activity, task);
  }

  private async ask(activity: string, task: Task) {
    this.stop();
    const work = (this.work = new AbortController());
    const [{ results }, from] = [this, this.views.current];
    this.status.clear();
    this.status.working(activity, this.stop);
    let view: View | undefined;
    try {
      view = await task(results, new Server(results.source, work.signal));
      results.problem = undefined;
    } catch (error) {
      if (work.signal.aborted) return;
      const { message } = error as Error;
      if (error instanceof ScriptProblem) [results.problem, view] = [message, 'code'];
      else this.status.fail(message);
    }
    if (work.signal.aborted) return;
    this.stop();
    if (!view) return;
    this.render();
    this.status.announce(this.newsOf(view));
    // An answer moves nobody who is typing, or who has gone to look at something else.
    if (!this.editor.hasFocus && this.views.current === from) this.turnTo(view);
  }

  private newsOf(view: View): string {
    const { problem, remark, search, quiz, run, failure } = this.results;
    if (view === 'outcomes') return search?.verdict ?? '';
    if (quiz) return 'Put the lines of the output in order.';
    const ran = `It ran, with exit code ${run?.timeline.exit.code}.`;
    return problem ?? remark?.text ?? failure?.message ?? ran;
  }

  private turnTo(view: View) {
    const { quiz, remark } = this.results;
    this.views.go(view);
    if (view !== 'code') return;
    if (quiz ?? remark) this.output.element.querySelector<HTMLElement>('.line, .action')?.focus();
    else this.editor.focus();
  }

  private render() {
    const { run, search } = this.results;
    this.output.render(this.results);
    if (run !== this.stepping?.run) this.renderRun(run);
    if (search !== this.listed) this.renderSearch(search);
    this.markStale();
    const { failure } = this.results;
    if (failure?.line === undefined || this.isStale) this.editor.clearMark();
    else this.editor.mark(failure.line, failure.message);
  }

  private renderRun(run: Run | undefined) {
    const pane = this.views.pane('steps');
    const title = [this.script.title, run?.which].filter(Boolean).join(' · ');
    this.stepping?.viewer.destroy();
    const options = {
      embedded: true,
      title,
      keyboard: pane,
      event: run?.event,
      notices: run?.notices,
    };
    this.stepping = run && { run, viewer: mount(pane, run.timeline, options) };
    this.views.offer('steps', run !== undefined);
  }

  private renderSearch(search: Search | undefined) {
    const more = () => this.ask('Searching on…', tasks.searchOn);
    const cards =
      search &&
      outcomesOf(search, {
        stepper: (outcome) => () => this.ask('Replaying…', tasks.replay(outcome)),
        action: search.canGoOn && button({ class: 'action' }, more, 'Search on'),
      });
    this.listed = search;
    this.views.pane('outcomes').replaceChildren(cards ?? '');
    this.views.offer('outcomes', search !== undefined);
  }

  /** Call it when the text or the view has changed. */
  markStale() {
    const { current } = this.views;
    this.output.mark(this.results, this.isStale);
    const again = current === 'steps' ? this.run : this.search;
    this.status.stale(this.isStale && current !== 'code' ? again : undefined);
    if (current !== 'steps') this.stepping?.viewer.pause();
  }

  /** Saves what is in view. Beside the code that is its run, which is made if there is none. */
  exportPage = async () => {
    const { current } = this.views;
    const { name } = this.script;
    const isSearch =
      current === 'outcomes' ||
      (current === 'code' && !this.stepping && this.listed && !this.isStale);
    if (isSearch)
      return this.ask('Exporting…', (results, server) => saveSearch(name, results, server));
    if (this.stepping && (current === 'steps' || !this.isStale)) {
      return save(`${name}-run.html`, [
        { trace: this.stepping.run.trace, step: this.stepping.viewer.step },
      ]);
    }
    return this.askOfTheEditor('Exporting…', async (_, server) => {
      save(`${name}-run.html`, [await server.run()]);
      return undefined;
    });
  };
}

async function saveSearch(name: string, results: Results, server: Server): Promise<undefined> {
  const { search } = results;
  const tabs: Tab[] = [];
  for (const outcome of search?.outcomes.filter(({ picked }) => picked) ?? []) {
    tabs.push({
      ...(await server.run(results.replaysOf(outcome))),
      title: `Outcome ${outcome.number}`,
    });
  }
  save(`${name}-outcomes.html`, tabs, search);
}
