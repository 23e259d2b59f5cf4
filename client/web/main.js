// Puts the page together, once the server has described itself.

import { App } from './app.js';
import { listenToGamepads } from './input/gamepad.js';
import { listenToKeyboard } from './input/keyboard.js';
import { translatePage } from './language.js';
import { fetchIdentity } from './net/identity.js';
import { UNREACHABLE } from './net/session.js';
import { backButton } from './screens/back.js';
import { chat } from './screens/chat.js';
import { director } from './screens/director.js';
import { addCloseButtons, addSymbols, setText } from './screens/dom.js';
import { entryOffer } from './screens/entry.js';
import { eventScreen } from './screens/event.js';
import { formDialog } from './screens/form.js';
import { gameScreen } from './screens/game.js';
import { lobbyScreen } from './screens/lobby.js';
import { menuDialog } from './screens/menu.js';
import { newcomerHints } from './screens/newcomer.js';
import { notices } from './screens/notice.js';
import { optionsDialog } from './screens/options.js';
import { organising } from './screens/organiser.js';
import { pausing } from './screens/pause.js';
import { playerList } from './screens/players.js';
import { guideBar } from './screens/guide.js';
import { practiceBar } from './screens/practice.js';
import { practiceSetup } from './screens/practice-setup.js';
import { progressDialog } from './screens/progress.js';
import { projectorScreen } from './screens/projector.js';
import { renaming } from './screens/rename.js';
import { replaysDialog } from './screens/replays.js';
import { restartDialog } from './screens/restart.js';
import { resultCard } from './screens/result.js';
import { review } from './screens/review.js';
import { roomSettings } from './screens/room-settings.js';
import { roomsScreen } from './screens/rooms.js';
import { pointsRace } from './screens/party.js';
import { scoreboard } from './screens/scoreboard.js';
import { standingsDialog } from './screens/standings.js';
import { startScreen } from './screens/start.js';
import { matchWall } from './screens/wall.js';
import { warmUp } from './screens/warm-up.js';
/** @import {About} from './net/protocol.js' */

const RETRY_MS = 2000;
const FORBIDDEN = 403;

/** Keeps trying until the server answers. @returns {Promise<[About, string | undefined]>} */
async function fetchAbout() {
  for (;;) {
    try {
      const [response, identity] = await Promise.all([fetch('about.json'), fetchIdentity()]);
      if (response.ok) return [await response.json(), identity];
      setText('start-problem', response.status === FORBIDDEN ? await response.text() : UNREACHABLE);
    } catch {
      setText('start-problem', UNREACHABLE);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

translatePage();

// The exports are for the console, the tests and the benchmark.
export const app = new App(...(await fetchAbout()));
export const game = gameScreen(app);

const screens = [startScreen, roomsScreen, lobbyScreen, eventScreen, projectorScreen];
const panels = [
  playerList,
  roomSettings,
  newcomerHints,
  resultCard,
  chat,
  scoreboard,
  pointsRace,
  entryOffer,
  warmUp,
  review,
  guideBar,
  practiceBar,
  practiceSetup,
  menuDialog,
  standingsDialog,
  progressDialog,
  restartDialog,
  optionsDialog,
  renaming,
  formDialog,
  organising,
  replaysDialog,
  pausing,
  notices,
  backButton,
];
const projectorPanels = app.isProjector ? [director, matchWall] : [];
addSymbols();
addCloseButtons();
listenToKeyboard(app);
listenToGamepads(app.controls);
app.run([game, ...[...screens, ...panels, ...projectorPanels].map((make) => make(app))]);
