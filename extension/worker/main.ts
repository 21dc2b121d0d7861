// The service worker starts the core and routes messages to it. Chrome only wakes a
// worker for listeners that were added synchronously, so all of them are added here.
import { listenToReplacedTabs } from '../tools/engine/replaced-tabs.ts';
import { listen } from '../tools/index.ts';
import { listenToNotifications } from './attention.ts';
import { listenToBackups } from './backup.ts';
import { startCore, warmCore } from './core.ts';
import { needsCore } from './lending.ts';
import { listenToPolicy } from './policy.ts';
import { routePort } from './ports.ts';
import { listenToSchedules } from './schedules.ts';
import { listenToShowing } from './teach/showing.ts';
import { listenToToolbar } from './toolbar.ts';
import { listenToWatches } from './watches.ts';

chrome.runtime.onConnect.addListener(routePort);
chrome.runtime.onMessage.addListener((message) => void (message?.writing && warmCore()));
// Starting the core is what resumes or settles an unfinished run.
chrome.alarms.onAlarm.addListener(async (alarm) => (await needsCore(alarm)) && startCore());
chrome.runtime.onStartup.addListener(() => void startCore());
chrome.runtime.onInstalled.addListener(() => void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true }));
// The core says what goes into the context menu.
chrome.runtime.onInstalled.addListener(() => void startCore());
listen();
listenToReplacedTabs();
listenToToolbar();
listenToShowing();
listenToSchedules();
listenToWatches();
listenToPolicy();
listenToBackups();
listenToNotifications();
