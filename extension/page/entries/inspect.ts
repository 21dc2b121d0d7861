// Extracting, searching, collecting, measuring and readying a page for a screenshot.
import { boxOf, contentOrigin, coverSecrets, uncoverSecrets } from '../content/capture.ts';
import { collect, collected, scrollOn, startCollecting } from '../content/collect.ts';
import {
  collectedTable,
  hasTableGrown,
  isTableDrawn,
  putTableBack,
  resumeTable,
  startTable,
  stepTable,
} from '../content/collect-table.ts';
import { extract } from '../content/extract.ts';
import { fieldSummary } from '../content/field-summary.ts';
import { glanceAtList, mainCards, mainTable, readList, scrollFeed, startFeed, takeFromFeed } from '../content/lists.ts';
import { measure } from '../content/performance.ts';
import { checkedCss } from '../content/style.ts';
import { clearMarks, mark, selectedText, visibleText } from '../content/text-index.ts';
import { shownFrames } from '../model/region.ts';
import { expose } from '../protocol.ts';

const inspect = {
  boxOf,
  checkedCss,
  clearMarks,
  collect,
  collected,
  collectedTable,
  contentOrigin,
  coverSecrets,
  extract,
  fieldSummary,
  glanceAtList,
  hasTableGrown,
  isTableDrawn,
  mainCards,
  mainTable,
  mark,
  measure,
  putTableBack,
  readList,
  resumeTable,
  scrollFeed,
  scrollOn,
  selectedText,
  shownFrames,
  startCollecting,
  startFeed,
  startTable,
  stepTable,
  takeFromFeed,
  uncoverSecrets,
  visibleText,
};

export type Inspect = typeof inspect;

expose('inspect', inspect);
