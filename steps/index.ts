// Loads every step. The order is that of `lockstep steps`.
import './hooks.js';
import './server.js';
import './router.js';
import './requests.js';
import './chat.js';
import './sending.js';
import './comparisons.js';
import './expectations.js';
import './beams.js';
