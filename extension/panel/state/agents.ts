import { signal } from '@preact/signals';
import type { ModelRef } from '../../generated/wire.gen.ts';
import { onPush } from '../../ui/core.ts';

/** The outside agents that a chat can pick in place of a model. */
export const connectedAgents = signal<ModelRef[]>([]);

onPush(({ agents }) => {
  if (agents) connectedAgents.value = agents.list;
});
