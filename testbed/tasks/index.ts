import { djangoTasks } from './django.ts';
import { editorTasks } from './editors.ts';
import { formTasks } from './forms.ts';
import { giteaTasks } from './gitea.ts';
import type { Task } from './steps.ts';
import { tableTasks } from './tables.ts';

export const tasks: Task[] = [...giteaTasks, ...djangoTasks, ...formTasks, ...tableTasks, ...editorTasks];
