// Gathers a figure from each round, and lays them out as a table.

/** @import { Metric, Runtime } from './plan.js' */

const FIGURE = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {number[]} values */
const middle = (values) => (values.length > 0 ? FIGURE.format(median(values)) : '-');

/** @param {number[]} gyre @param {number[]} peer */
function ratio(gyre, peer) {
  const ratios = gyre.slice(0, peer.length).map((value, round) => value / peer[round]);
  if (ratios.length === 0 || !ratios.every(Number.isFinite)) return '-';
  const [min, max] = [Math.min(...ratios), Math.max(...ratios)].map(FIGURE.format);
  return ratios.length === 1 ? min : `${middle(ratios)} (${min} to ${max})`;
}

/** @param {string[]} cells */
const line = (cells) => `| ${cells.join(' | ')} |`;

export class Results {
  /** @type {Map<string, { metric: Metric, peer: string, series: Map<string, number[]> }>} */
  #rows = new Map();
  /** @type {Set<string>} */
  #jdks = new Set();

  /**
   * Records one round on Node or on Gyre.
   * @param {Metric} metric
   * @param {Runtime} runtime
   * @param {number} value
   */
  add(metric, { jdk }, value) {
    if (jdk) this.#jdks.add(jdk.name);
    this.#record(metric, 'Node 24', jdk?.name ?? 'peer', value);
  }

  /**
   * Records one round of Gyre and of a peer that ran on the same JDK.
   * @param {Metric} metric
   * @param {string} jdk
   * @param {number} value
   * @param {{ name: string, value: number }} peer
   */
  addPair(metric, jdk, value, peer) {
    this.#jdks.add(jdk);
    this.#record(metric, peer.name, jdk, value);
    this.#record(metric, peer.name, `peer on ${jdk}`, peer.value);
  }

  /**
   * Adds a row with the geometric mean of all the rows so far, round by round.
   * @param {Metric} metric
   */
  addMean(metric) {
    const rows = [...this.#rows.values()];
    for (const [who, rounds] of rows[0].series) {
      for (const round of rounds.keys()) {
        const logs = rows.map(({ series }) => Math.log(Number(series.get(who)?.[round])));
        const mean = Math.exp(logs.reduce((sum, log) => sum + log) / logs.length);
        this.#record(metric, rows[0].peer, who, mean);
      }
    }
  }

  /** @param {Metric} metric @param {string} peer @param {string} who @param {number} value */
  #record(metric, peer, who, value) {
    if (!Number.isFinite(value)) throw new Error(`${metric.work} gave no figure`);
    const key = `${metric.work}, ${peer}`;
    const row = this.#rows.get(key) ?? { metric, peer, series: new Map() };
    this.#rows.set(key, row);
    row.series.set(who, [...(row.series.get(who) ?? []), value]);
  }

  toMarkdown() {
    if (this.#rows.size === 0) return '';
    const jdks = [...this.#jdks];
    const columns = jdks.flatMap((jdk) => [`Gyre, ${jdk}`, `ratio, ${jdk}`]);
    const head = ['work', 'unit', 'better', 'peer', "peer's figure", ...columns];
    const body = [...this.#rows.values()].map(({ metric, peer, series }) => {
      /** @param {string} jdk */
      const peerOn = (jdk) => series.get(`peer on ${jdk}`) ?? series.get('peer') ?? [];
      const cells = jdks.flatMap((jdk) => {
        const gyre = series.get(jdk) ?? [];
        return [middle(gyre), ratio(gyre, peerOn(jdk))];
      });
      return [metric.work, metric.unit, metric.better, peer, middle(peerOn(jdks[0])), ...cells];
    });
    return [head, head.map(() => '---'), ...body].map(line).join('\n');
  }
}
