// Drives Chromium or Firefox through Puppeteer. $CHROMIUM and $FIREFOX name the programs.
import {execFileSync} from 'node:child_process';
import {createRequire} from 'node:module';
import {pathToFileURL} from 'node:url';

const puppeteer = createRequire(import.meta.url)('puppeteer-core'); // `import` ignores $NODE_PATH

const LAUNCHES = {
  chromium: {
    browser: 'chrome', program: process.env.CHROMIUM ?? 'chromium', pipe: true,
    args: [
      '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
      '--disable-component-update', '--disable-sync', '--disable-lcd-text',
      ...(process.getuid() === 0 ? ['--no-sandbox'] : []), // or it will not start
    ],
  },
  // Its colour scheme cannot be set for one page, so it is always dark.
  firefox: {
    browser: 'firefox', program: process.env.FIREFOX ?? 'firefox-esr',
    extraPrefsFirefox: {
      'layout.css.prefers-color-scheme.content-override': 0,
      'browser.sessionhistory.max_total_viewers': 0, // Back loads the page again, and restores its menus
    },
  },
};

export class Browser {
  static async start(name) {
    const {program, ...options} = LAUNCHES[name];
    const executablePath = execFileSync('sh', ['-c', 'command -v "$0"', program], {encoding: 'utf8'}).trim();
    const driver = await puppeteer.launch({...options, executablePath, timeout: 120_000});
    return Object.assign(new Browser(), {name, driver});
  }

  async open(path, {fragment = '', width = 1280, height = 900, scheme = 'light'} = {}) {
    const tab = await this.driver.newPage(), page = new Page(tab);
    await tab.setViewport({width, height});
    if (this.name === 'chromium') await tab.emulateMediaFeatures([{name: 'prefers-color-scheme', value: scheme}]);
    await tab.goto(pathToFileURL(path) + fragment);
    return page;
  }

  close() {
    return this.driver.close();
  }
}

class Page {
  problems = []; // script errors, complaints of the browser, dialogs, and requests for anything else

  constructor(tab) {
    this.tab = tab;
    tab.on('pageerror', error => this.problems.push(error.message));
    tab.on('console', message => message.type() === 'error' && this.problems.push(message.text()));
    tab.on('request', request => request.isNavigationRequest() || this.problems.push(request.url()));
    tab.on('dialog', dialog => (this.problems.push(`dialog: ${dialog.message()}`), dialog.accept()));
  }

  // Runs a function in the page.
  run(action, ...values) {
    return this.tab.evaluate(action, ...values);
  }

  settle() {
    return this.run(() => new Promise(done => requestAnimationFrame(() => setTimeout(done))));
  }

  texts(selector) {
    return this.run(selector => [...document.querySelectorAll(selector)].map(each => each.textContent), selector);
  }

  // With the mouse, so that it fails if something covers the element.
  async click(selector, text) {
    const {x, y} = await this.run((selector, text) => {
      const element = [...document.querySelectorAll(selector)].find(each => !text || each.textContent === text);
      element.scrollIntoView({block: 'center', inline: 'center'});
      const {x, y, width, height} = element.getClientRects()[0];
      return {x: x + width / 2, y: y + height / 2};
    }, selector, text);
    await this.tab.mouse.click(x, y);
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) await this.tab.keyboard.press(key);
    await this.settle();
  }

  async back() {
    await this.run(() => new Promise(done => (addEventListener('hashchange', () => done()), history.back())));
    await this.settle();
  }

  screenshot() {
    return this.tab.screenshot();
  }
}
