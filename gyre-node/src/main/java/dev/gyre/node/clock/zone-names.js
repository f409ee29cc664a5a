'use strict';
// A date's text ends with the name of its zone: on Node in the locale's language, on GraalJS in English.

const { DateTimeFormat } = Intl;

for (const name of /** @type {const} */ (['toString', 'toTimeString'])) {
  const inEnglish = Date.prototype[name];
  Date.prototype[name] = {
    /** @this {Date} */
    [name]() {
      return inEnglish.call(this).replace(/(?<=\().*(?=\)$)/, (zone) => {
        const parts = new DateTimeFormat(undefined, { timeZoneName: 'long' }).formatToParts(this);
        return parts.find(({ type }) => type === 'timeZoneName')?.value ?? zone;
      });
    },
  }[name];
}
