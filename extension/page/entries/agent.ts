// Listing, locating and acting. It is injected into a frame when a tool first needs it there.
import { isHidden, isStill, loaded, mayAskBeforeLeaving, pulse, standing } from '../activity.ts';
import { aim, pointedAt, requireInside, throughFrame } from '../aim.ts';
import { columnHeadings, seekPlace } from '../cells.ts';
import { changes } from '../changes.ts';
import {
  beginChoosing,
  blurList,
  chosenLabels,
  findOption,
  holdsOption,
  isListOpen,
  isMultiple,
  isTagged,
  labelsFor,
  removerOf,
  scrollOptions,
  tagOf,
} from '../dropdown.ts';
import { assign, boxesFrom, nativeChoices, planFill, restoringValue, writeWidget } from '../fields.ts';
import {
  commit,
  focus,
  focusedField,
  focusTakesText,
  insertCode,
  needsLeaving,
  pasteText,
  selectSearchText,
} from '../focus.ts';
import { frameHost } from '../frames.ts';
import { hasScripts } from '../handlers.ts';
import { findLandmark, landmarkOf } from '../landmarks.ts';
import { list, remember } from '../listing.ts';
import { describe, describeFocused, find, isShown } from '../locate.ts';
import { expose } from '../protocol.ts';
import { holds } from '../read-back.ts';
import { centreOf, reveal, scroll } from '../scrolling.ts';
import { placeOnTrack, rangeOfSlider } from '../sliders.ts';
import { simulateDrag, simulateKeys, simulatePointer, simulateText } from '../synthetic.ts';
import { traces } from '../traces.ts';
import { upload } from '../uploads.ts';
import { expectKeys, expectPointer, witnessed } from '../witness.ts';

const agent = {
  /** Calling it makes sure that the listeners of this entry are in place. */
  ready(): void {},
  aim,
  assign,
  beginChoosing,
  blurList,
  boxesFrom,
  centreOf,
  changes,
  chosenLabels,
  columnHeadings,
  commit,
  describe,
  describeFocused,
  expectKeys,
  expectPointer,
  find,
  findLandmark,
  findOption,
  focus,
  focusedField,
  focusTakesText,
  frameHost,
  hasScripts,
  holds,
  holdsOption,
  insertCode,
  isHidden,
  isListOpen,
  isMultiple,
  isShown,
  isStill,
  isTagged,
  labelsFor,
  landmarkOf,
  list,
  loaded,
  mayAskBeforeLeaving,
  nativeChoices,
  needsLeaving,
  pasteText,
  placeOnTrack,
  planFill,
  pointedAt,
  pulse,
  rangeOfSlider,
  remember,
  removerOf,
  requireInside,
  restoringValue,
  reveal,
  scroll,
  scrollOptions,
  seekPlace,
  selectSearchText,
  simulateDrag,
  simulateKeys,
  simulatePointer,
  simulateText,
  standing,
  tagOf,
  throughFrame,
  traces,
  upload,
  witnessed,
  writeWidget,
};

export type Agent = typeof agent;

expose('agent', agent);
