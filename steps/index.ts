// Loads every step. The order is that of `lockstep steps`.
// Editors read these files without running them, so each pattern stands as a literal in a call of Given, When or Then.
import './hooks.js';
import './parameters.js';
import './server.js';
import './router.js';
import './defaults.js';
import './requests.js';
import './changes.js';
import './chat.js';
import './sending.js';
import './comparisons.js';
import './expectations.js';
import './work.js';
import './evidence.js';
import './beams.js';
import './soaks.js';
