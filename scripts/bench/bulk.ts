import { jobs } from '../../testbed/bulk/jobs.ts';
import { playJob } from '../../testbed/bulk/play.ts';
import { Testbed } from '../../testbed/testbed.ts';
import { type Choices, choose } from './applications.ts';
import { contenders } from './applications-contenders.ts';
import { benchBulkScale } from './bulk-scale.ts';
import { figure, heading, ms } from './report.ts';

export async function benchBulk(choices: Choices): Promise<void> {
  const { chosen, names } = choose(jobs, choices);
  const testbed = new Testbed();
  try {
    for (const name of names) {
      const { title, enter } = contenders[name];
      heading(`${title}${name === 'build' ? '; targets: every row right, 4 requests and 10,000 input tokens' : ''}`);
      const { worker, close } = await enter();
      try {
        for (const job of chosen) {
          const { failure, requests, input, output, approvals, millis, transcript } = await playJob(
            job,
            testbed,
            worker,
          );
          if (choices.transcript) console.log(`\n### ${title}, ${job.name}\n${transcript}\n`);
          const costs = `${requests} requests, ${input} input tokens, ${output} in calls, ${approvals} approvals, ${ms(millis)}`;
          figure(job.name, failure ? 'NOT DONE' : 'right', costs);
          if (failure) console.log(failure.slice(0, 400));
        }
      } finally {
        await close();
      }
    }
    if (!choices.tasks && names.includes('build')) await benchBulkScale(testbed);
  } finally {
    await testbed.close();
  }
}
