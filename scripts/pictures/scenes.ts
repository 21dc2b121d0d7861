// Each scene takes the steps of a page in docs/guide, by the names that the page gives.
import type { Locator, Page } from '@playwright/test';
import type { ScriptedModel } from '../../tests/support/model.ts';
import type { Site } from '../../tests/support/site.ts';
import type { Camera } from './camera.ts';
import type { Say } from './shop.ts';

export interface Stage {
  panel: Page;
  page: Page;
  shop: Site;
  model: ScriptedModel;
  camera: Camera;
  say: Say;
}

const button = ({ panel, say }: Stage, en: string, zh: string): Locator =>
  panel.getByRole('button', { name: say(en, zh), exact: true });

async function visit({ page, panel, shop }: Stage, path: string): Promise<void> {
  await page.bringToFront();
  await page.goto(shop.url(path));
  await panel.bringToFront();
}

async function send(stage: Stage, text: string): Promise<void> {
  await button(stage, 'New chat', '新对话').click();
  const message = stage.panel.getByRole('textbox', { name: stage.say('Message', '消息') });
  await message.fill(text);
  await message.press('Enter');
}

async function answered(stage: Stage, words: string): Promise<void> {
  await stage.panel.getByRole('log').getByText(words).waitFor();
  await button(stage, 'Stop', '停止').waitFor({ state: 'hidden' });
}

async function openScreen({ panel, say }: Stage, name: string): Promise<void> {
  await panel.keyboard.press('ControlOrMeta+k');
  await panel.getByRole('combobox', { name: say('Command palette', '命令面板') }).fill(name);
  await panel.keyboard.press('Enter');
}

async function firstTask(stage: Stage): Promise<void> {
  const { panel, page, model, camera, say } = stage;
  const fields = [
    { selector: 'select', value: 'Base 2' },
    { selector: 'input', value: say('Ada Lin', '林安') },
  ];
  const answer = say('It is order 1042.', '订单号是 1042。');
  model.script(
    {
      calls: [
        ['fill_form', { fields }],
        ['interact_element', { text: say('Place order', '提交订单') }],
      ],
    },
    `${say('I ordered the **Base 2**, for $150.', '已订购 **Base 2**，价格 $150。')} ${answer}`,
  );
  await visit(stage, '/');
  await send(stage, say('Order the cheapest tent here for Ada Lin', '帮林安订购本页最便宜的帐篷'));
  const allow = button(stage, 'Allow once', '允许一次');
  await allow.waitFor();
  await camera.window('approval', page, panel);
  await allow.click();
  await answered(stage, answer);
  await panel.getByText(say('1 request sent', '发出了 1 个请求')).click();
  await camera.panel('panel', panel, 600);
}

async function exportList(stage: Stage): Promise<void> {
  const { panel, page, model, camera, say } = stage;
  const answer = say('All 30 orders, from 3 pages, are in the workbook.', '3 页共 30 个订单已全部导出。');
  model.script({ calls: [['extract_data', { dataType: 'table', all: true, saveAs: 'orders.xlsx' }]] }, answer);
  await visit(stage, '/orders');
  await send(stage, say('Export all pages of this table to Excel', '把这个表格的所有页导出为 Excel'));
  await answered(stage, answer);
  await panel.getByRole('cell', { name: '1001' }).waitFor();
  await camera.window('export', page, panel);
}

async function teachChore(stage: Stage): Promise<void> {
  const { panel, page, camera, say } = stage;
  await visit(stage, '/members');
  await button(stage, 'New chat', '新对话').click();
  await openScreen(stage, say('Workflows', '工作流'));
  await button(stage, 'Record', '录制').click();
  await panel.getByRole('heading', { name: say('Recording', '正在录制') }).waitFor();
  await page.bringToFront();
  await page.getByLabel(say('Name', '姓名')).fill(say('Ada Lin', '林安'));
  await page.getByLabel(say('City', '城市')).fill(say('Leeds', '杭州'));
  const steps = panel.getByRole('list', { name: say('Recorded steps', '已录制的步骤') }).getByRole('listitem');
  await steps.nth(1).waitFor();
  await camera.window('teach', page, panel);
  await page.getByRole('button').click();
  await page.getByRole('heading', { name: say('Member added', '会员已添加') }).waitFor();
  await steps.nth(2).waitFor();
  await button(stage, 'Stop', '停止').click();
  await button(stage, 'Save', '保存').click();
}

async function runForEachRow(stage: Stage): Promise<void> {
  const { panel, page, camera, say } = stage;
  const rows = say(
    'Name,City\nBo Chen,York\nCara Diaz,Bath\nDev Rao,Hull',
    '姓名,城市\n陈波,成都\n丁可,苏州\n饶德,西安',
  );
  await panel.getByRole('button', { name: /^(Run|运行) / }).click();
  await button(stage, 'Run for each row of a file', '按文件逐行运行').click();
  await panel
    .getByRole('region', { name: say('Workflows', '工作流') })
    .locator('[type=file]')
    .setInputFiles({ name: 'members.csv', mimeType: 'text/csv', buffer: Buffer.from(rows) });
  await button(stage, 'Run 3 rows', '运行 3 行').click({ trial: true });
  await button(stage, 'Choose a file', '选择文件').evaluate((element) => element.scrollIntoView());
  await visit(stage, '/members');
  await camera.window('batch', page, panel);
}

async function watchPage(stage: Stage): Promise<void> {
  const { panel, page, camera, say } = stage;
  await visit(stage, '/');
  await openScreen(stage, say('Watches', '页面监视'));
  await button(stage, 'Watch a page', '监视页面').click();
  await button(stage, 'Pick an element', '选取元素').click();
  await page.locator('[data-outrigger-ui][popover]').waitFor({ state: 'attached' });
  await page.getByText('$240').click();
  await panel.getByRole('status').getByText('$240').waitFor();
  await panel.getByLabel(say('Tell me when', '提醒条件')).selectOption(say('A number is below', '数字低于'));
  await panel.getByLabel(say('Number', '数字'), { exact: true }).fill('200');
  await camera.window('watch', page, panel);
}

/** In order: the batch runs the workflow that was taught. */
export const scenes = [firstTask, exportList, teachChore, runForEachRow, watchPage];
