import type { ToolArgs } from '../generated/tools.gen.ts';
import { actTools } from './act.ts';
import { contentTools } from './content.ts';
import type { Tools } from './engine/tool.ts';
import { formTools } from './forms.ts';
import { queryTools } from './query.ts';
import { tabTools } from './tabs.ts';

/** Every tool that the catalog places in the browser. One that is missing here fails the type check. */
export const registry: Tools<keyof ToolArgs> = {
  ...actTools,
  ...contentTools,
  ...formTools,
  ...queryTools,
  ...tabTools,
};
