// Writes the README's picture of examples/snake to the path given.
import {writeFileSync} from 'node:fs';
import {Browser} from './browser.mjs';
import {bankedSnake} from './programs.mjs';

const {path} = bankedSnake();
const browser = await Browser.start('chromium');
const page = await browser.open(path, {fragment: '#proc/load_tiles', width: 1280, height: 1500});
await page.settle();
writeFileSync(process.argv[2], await page.screenshot());
await browser.close();
