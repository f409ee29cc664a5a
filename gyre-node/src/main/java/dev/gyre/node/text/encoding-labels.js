'use strict';
// The names of the encodings, from https://encoding.spec.whatwg.org/#names-and-labels.

/**
 * Returns the usual spellings of a part of ISO 8859.
 * @param {number} part
 */
const iso = (part) => `iso-8859-${part} iso8859-${part} iso8859${part} iso_8859-${part}`;

/** @param {number} page */
const windows = (page) => `windows-${page} cp${page} x-cp${page}`;

/** Each encoding's labels, its own name first. */
const LABELS = [
  'utf-8 utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8',
  'utf-16le utf-16 csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff',
  'utf-16be unicodefffe',
  'ibm866 866 cp866 csibm866',
  `${iso(2)} iso_8859-2:1987 csisolatin2 iso-ir-101 l2 latin2`,
  `${iso(3)} iso_8859-3:1988 csisolatin3 iso-ir-109 l3 latin3`,
  `${iso(4)} iso_8859-4:1988 csisolatin4 iso-ir-110 l4 latin4`,
  `${iso(5)} iso_8859-5:1988 csisolatincyrillic cyrillic iso-ir-144`,
  `${iso(6)} iso_8859-6:1987 arabic asmo-708 csiso88596e csiso88596i csisolatinarabic ecma-114 iso-8859-6-e iso-8859-6-i iso-ir-127`,
  `${iso(7)} iso_8859-7:1987 csisolatingreek ecma-118 elot_928 greek greek8 iso-ir-126 sun_eu_greek`,
  `${iso(8)} iso_8859-8:1988 csiso88598e csisolatinhebrew hebrew iso-8859-8-e iso-ir-138 visual`,
  'iso-8859-8-i csiso88598i logical',
  'iso-8859-10 iso8859-10 iso885910 csisolatin6 iso-ir-157 l6 latin6',
  'iso-8859-14 iso8859-14 iso885914',
  'iso-8859-13 iso8859-13 iso885913',
  `${iso(15)} csisolatin9 l9`,
  'iso-8859-16',
  'koi8-r cskoi8r koi koi8 koi8_r',
  'koi8-u koi8-ru',
  'macintosh csmacintosh mac x-mac-roman',
  'x-mac-cyrillic x-mac-ukrainian',
  'windows-874 dos-874 iso-8859-11 iso8859-11 iso885911 tis-620',
  ...[1250, 1251, 1253, 1255, 1256, 1257, 1258].map(windows),
  `${windows(1252)} ${iso(1)} iso_8859-1:1987 ansi_x3.4-1968 ascii cp819 csisolatin1 ibm819 iso-ir-100 l1 latin1 us-ascii`,
  `${windows(1254)} ${iso(9)} iso_8859-9:1989 csisolatin5 iso-ir-148 l5 latin5`,
  'x-user-defined',
  'gbk chinese csgb2312 csiso58gb231280 gb2312 gb_2312 gb_2312-80 iso-ir-58 x-gbk',
  'gb18030',
  'big5 big5-hkscs cn-big5 csbig5 x-x-big5',
  'euc-jp cseucpkdfmtjapanese x-euc-jp',
  'iso-2022-jp csiso2022jp',
  'shift_jis csshiftjis ms932 ms_kanji shift-jis sjis windows-31j x-sjis',
  'euc-kr cseuckr csksc56011987 iso-ir-149 korean ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601 windows-949',
].map((line) => line.split(' '));

/** @param {string} label */
function findEncoding(label) {
  const wanted = label.replace(/^[\t\n\f\r ]+|(?<![\t\n\f\r ])[\t\n\f\r ]+$/g, '').toLowerCase();
  return LABELS.find((labels) => labels.includes(wanted))?.[0];
}

module.exports = { findEncoding };
