// @ts-check
// ./course slides, once the tools are installed. scripts/commands/slides.sh lists the options.
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');

const slidesFolder = path.dirname(__dirname);
const maxDeckBytes = 4 << 20;
const browserAdvice = `Install Chromium or Chrome, or name one in CHROME_PATH.
  Debian: apt-get install chromium
  Ubuntu: snap install chromium, or Google Chrome's .deb where there are no snaps`;

class UsageError extends Error {}

/** @param {string} file */
const nameOf = (file) => path.basename(file, '.md');

/** @param {string[]} words @returns {string[]} Markdown files */
function chooseDecks(words) {
  const all = fs
    .readdirSync(slidesFolder)
    .filter((file) => /^\d\d_.*\.md$/.test(file))
    .sort();
  const files = [
    ...new Set(
      (words.length > 0 ? words : all).map((word) => {
        if (word.endsWith('.md') && words.length > 0 && fs.existsSync(word))
          return path.resolve(word);
        const deck = all.find((file) => [file, nameOf(file), nameOf(file).slice(3)].includes(word));
        if (deck) return path.join(slidesFolder, deck);
        throw new UsageError(`there is no deck '${word}'; there are ${all.map(nameOf).join(', ')}`);
      }),
    ),
  ];
  const names = new Set(['index']);
  for (const file of files) {
    const status = fs.statSync(file);
    if (!status.isFile() || status.size > maxDeckBytes) {
      throw new UsageError(`${file}: a deck is a Markdown file of at most 4 MiB`);
    }
    if (names.has(nameOf(file))) throw new UsageError(`${file}: another page has this name`);
    names.add(nameOf(file));
  }
  return files;
}

/** @param {Buffer} bytes @returns {string} the text, however an editor saved it */
function decoded(bytes) {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** @param {string} deck @param {string} file @param {string[]} options more for Marp's command */
async function convert(deck, file, options = []) {
  const { marpCli } = require('@marp-team/marp-cli');
  const config = path.join(__dirname, 'marp.config.js');
  const copy = `${file}.md`; // Marp reads only UTF-8
  fs.writeFileSync(copy, decoded(fs.readFileSync(deck)).replaceAll('\r\n', '\n'));
  process.env.WARPBOOK_DECK_FOLDER = path.dirname(deck);
  const warn = console.warn;
  console.warn = () => {}; // Marp would announce the temporary names
  const words = ['--no-stdin', '--config-file', config, ...options, '--output', file, copy];
  const status = await marpCli(words).finally(() => (console.warn = warn));
  fs.rmSync(copy);
  const advice = options.includes('--pdf') ? `. ${browserAdvice}` : '';
  if (status !== 0) throw new Error(`Marp could not convert ${deck}${advice}`);
}

/**
 * Lists every deck in the folder, those of earlier runs too.
 * @param {string} out
 */
function indexPage(out) {
  const items = fs
    .readdirSync(out)
    .filter((file) => file.endsWith('.html'))
    .sort()
    .map((file) => {
      const html = fs.readFileSync(path.join(out, file), 'utf8');
      if (!html.includes('data-marpit-svg')) return '';
      const name = path.basename(file, '.html');
      const link = encodeURIComponent(name);
      const title = html.split('</head>')[0].match(/<title>([^<]+)</)?.[1] ?? link; // HTML already
      const pdf = fs.existsSync(path.join(out, `${name}.pdf`))
        ? `<a href="${link}.pdf">PDF</a>`
        : '';
      return `<li><a href="${link}.html">${title}</a>${pdf}</li>\n`;
    });
  return fs
    .readFileSync(path.join(__dirname, 'index.html'), 'utf8')
    .replace('<!-- decks -->', () => items.join(''));
}

/**
 * Moves what is finished to its place. Of a folder, only the numbered pictures are replaced.
 * @param {string} staging @param {string} out
 */
function publish(staging, out) {
  for (const entry of fs.readdirSync(staging, { withFileTypes: true })) {
    const [from, to] = [path.join(staging, entry.name), path.join(out, entry.name)];
    if (entry.isDirectory() && fs.existsSync(to)) {
      for (const old of fs.readdirSync(to)) {
        if (/^\d+\.png$/.test(old)) fs.rmSync(path.join(to, old));
      }
      publish(from, to);
      fs.rmdirSync(from);
    } else {
      fs.renameSync(from, to);
    }
  }
}

/** @param {string} out @returns {string} a folder for unfinished files, which goes at the exit */
function makeStaging(out) {
  try {
    fs.mkdirSync(out, { recursive: true });
    const staging = fs.mkdtempSync(path.join(out, '.unfinished-'));
    process.on('exit', () => fs.rmSync(staging, { recursive: true, force: true }));
    process.on('SIGINT', () => process.exit(130));
    process.on('SIGTERM', () => process.exit(143));
    return staging;
  } catch (error) {
    throw new UsageError(`cannot write in '${out}': ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * --png replaces the numbered pictures in OUT/DECK, so the deck must not be showing one of them.
 * @param {string} deck @param {string} out
 */
function requireNoPictureLost(deck, out) {
  const folder = path.join(out, nameOf(deck));
  if (!fs.existsSync(folder)) return;
  const text = decoded(fs.readFileSync(deck));
  for (const name of fs.readdirSync(folder).filter((file) => /^\d+\.png$/.test(file))) {
    const picture = path.join(fs.realpathSync(folder), name);
    if (text.includes(path.relative(fs.realpathSync(path.dirname(deck)), picture))) {
      throw new UsageError(`${deck} shows ${picture}, which would be lost; choose another --out`);
    }
  }
}

async function main() {
  const flag = /** @type {const} */ ({ type: 'boolean' });
  const { values, positionals } = parseArgs({
    options: { out: { type: 'string' }, 'no-pdf': flag, png: flag, check: flag },
    allowPositionals: true,
  });
  const decks = chooseDecks(positionals);
  const out = values.out ?? '';
  const staging = makeStaging(out);
  const index = path.join(out, 'index.html');
  if (fs.existsSync(index) && !fs.readFileSync(index, 'utf8').includes('content="Warpbook"')) {
    throw new UsageError(`${index} is another page, and would be lost; choose another --out`);
  }
  if (values.png) decks.forEach((deck) => requireNoPictureLost(deck, out));
  const finish = () => {
    publish(staging, out);
    fs.writeFileSync(path.join(staging, 'index.html'), indexPage(out));
    publish(staging, out);
  };
  for (const deck of decks) await convert(deck, path.resolve(staging, `${nameOf(deck)}.html`));
  finish();
  console.log(`wrote ${index}`);

  if (values['no-pdf'] && !values.png && !values.check) return;
  if (!process.env.CHROME_PATH) {
    const message = `no suitable browser was found, so only the HTML was built. ${browserAdvice}`;
    if (values.png || values.check) throw new Error(message);
    return console.error(`course: ${message}`);
  }
  if (path.basename(process.env.CHROME_PATH).includes('firefox')) {
    if (values.png || values.check)
      throw new Error(`Firefox can make only the PDF. ${browserAdvice}`);
    const options = ['--pdf', '--browser', 'firefox', '--browser-path', process.env.CHROME_PATH];
    for (const deck of decks)
      await convert(deck, path.resolve(staging, `${nameOf(deck)}.pdf`), options);
    return finish();
  }
  const tools = require('./browser.js');
  const browser = await tools.startBrowser(process.env.CHROME_PATH).catch((error) => {
    throw new Error(`the browser did not start: ${error.message}\n${browserAdvice}`);
  });
  try {
    for (const name of decks.map(nameOf)) {
      const deck = await tools.openDeck(
        browser,
        fs.readFileSync(path.join(out, `${name}.html`), 'utf8'),
      );
      if (!values['no-pdf']) await tools.writePdf(deck.page, path.join(staging, `${name}.pdf`));
      if (values.png) await tools.writePictures(deck.page, path.join(staging, name));
      if (values.check && !(await tools.checkDeck(name, deck))) process.exitCode = 1;
      await deck.page.close();
      finish();
    }
  } finally {
    await browser.close();
  }
}

main().catch((error) => {
  const badOption = String(error.code).startsWith('ERR_PARSE_ARGS');
  const message = badOption
    ? `${error.message.split(/\.\s/)[0]} (--help lists the options)`
    : error.message;
  console.error(`course: ${message}`);
  process.exitCode = badOption || error instanceof UsageError ? 2 : 1;
});
