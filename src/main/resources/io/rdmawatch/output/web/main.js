import { App } from './shell/app.js';
import { h, render } from './vendor/preact.js';

render(h(App, null), document.body);
