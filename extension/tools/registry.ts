import type { ToolArgs } from '../generated/tools.gen.ts';
import { actTools } from './act.ts';
import { contentTools } from './content.ts';
import { dialogTools } from './dialog.ts';
import { dragTools } from './drag.ts';
import type { Tools } from './engine/tool.ts';
import { formTools } from './forms.ts';
import { queryTools } from './query.ts';
import { scrollTools } from './scroll.ts';
import { tabTools } from './tabs.ts';
import { uploadTools } from './upload.ts';
import { waitTools } from './wait.ts';

/** Every tool that the catalog places in the browser. One that is missing here fails the type check. */
export const registry: Tools<keyof ToolArgs> = {
  ...actTools,
  ...contentTools,
  ...dialogTools,
  ...dragTools,
  ...formTools,
  ...queryTools,
  ...scrollTools,
  ...tabTools,
  ...uploadTools,
  ...waitTools,
};
