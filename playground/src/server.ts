// The page's side of Playground.java.
import { keep, recall } from './storage';

/** A sentence about a line of the script. */
export interface Remark {
  text: string;
  at: { line: number } | null;
}

/** One outcome, as `gyre explore --json` prints it. */
export interface Order {
  stdout: string;
  /** Standard error, less the report of an uncaught error. */
  ownStderr: string;
  departsAt: { stream: 'stdout' | 'stderr'; line: number } | null;
  exitCode: number;
  error: string | null;
  errorAt: Remark['at'];
  delays: Remark[];
  replay: string;
}

export interface Orders {
  outcomes: Order[];
  exhaustive: boolean;
  /** How many there are, in one sentence, and then why the search ended. */
  summary: string;
}

export interface Traced {
  trace: string;
  /** The index of the event to open at. */
  event: number;
}

let token = recall('token', 'sessionStorage');

/** Takes the token out of the address bar, where a screen share would show it. */
export function takeToken(): boolean {
  const given = new URLSearchParams(location.hash.slice(1)).get('token');
  if (given !== null) {
    token = given;
    if (keep('token', token, 'sessionStorage')) history.replaceState(null, '', location.pathname);
  }
  return token !== undefined;
}

async function post(path: string, source: string, replays: string[] = []): Promise<Response> {
  const query = replays.length > 0 ? `?replay=${replays.map(encodeURIComponent).join(',')}` : '';
  const headers = { Authorization: `Bearer ${encodeURIComponent(token ?? '')}` };
  const response = await fetch(path + query, { method: 'POST', headers, body: source }).catch(
    () => {
      throw new Error('The server does not answer. Start gyre serve again, and open its address.');
    },
  );
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** `replays` is as in Job.java. */
export const trace = async (source: string, replays: string[]): Promise<Traced> =>
  (await post('run', source, replays)).json();

export const orders = async (source: string): Promise<Orders> =>
  (await post('orders', source)).json();

export const page = async (of: 'run' | 'orders', source: string, replays: string[]) =>
  (await post(`${of}.html`, source, replays)).blob();
