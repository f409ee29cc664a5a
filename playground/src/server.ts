// The page's side of Playground.java.
import type { Search } from '../../viewer/src/outcomes';
import { keep, recall } from '../../viewer/src/storage';
import { isTypeScript } from './language';

export interface Traced {
  trace: string;
  /** The index of the event to open at. */
  event: number;
}

/** The script itself is why there is no result. */
export class ScriptProblem extends Error {}

const TOO_LARGE = 413;

let token = recall('token', 'sessionStorage');

/** Takes the token out of the address bar, where a screen share would show it. */
export function takeToken(): boolean {
  const given = new URLSearchParams(location.hash.slice(1)).get('token');
  if (given !== null) {
    token = given;
    const isKept = keep('token', token, 'sessionStorage');
    if (isKept) history.replaceState(history.state, '', location.pathname);
  }
  return token !== undefined;
}

/** Asks about one text. The server cancels the work when `signal` aborts, or the page goes. */
export class Server {
  constructor(
    private readonly source: string,
    private readonly signal: AbortSignal,
  ) {}

  /** `replays` is as in Job.java. */
  run = (replays: string[] = []) =>
    this.post<Traced>(replays.length > 0 ? `run?replay=${replays.map(encodeURIComponent)}` : 'run');

  search = () => this.post<Search>('search');

  searchOn = () => this.post<Search>('search-on');

  private async post<T>(path: string): Promise<T> {
    const { source: body, signal } = this;
    const headers = {
      Authorization: `Bearer ${encodeURIComponent(token ?? '')}`,
      'Content-Type': isTypeScript(body) ? 'text/typescript' : 'text/javascript',
    };
    const gone = () => {
      throw new Error('The server does not answer. Start gyre serve again, and open its address.');
    };
    const response = await fetch(path, { method: 'POST', headers, body, signal }).catch(gone);
    if (response.status === TOO_LARGE) throw new ScriptProblem(await response.text());
    if (!response.ok) throw new Error(await response.text());
    const answer = await response.json().catch(gone);
    signal.throwIfAborted();
    if (answer.problem) throw new ScriptProblem(answer.problem);
    return answer;
  }
}
