// Runs every benchmark, or those named: npm run bench -- pipeline screen
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';

const known = readdirSync('test/bench').flatMap((file) => /^(.*)\.bench\.ts$/.exec(file)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = names.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". There are: ${known.join(', ')}.`);

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
const missed = names.filter((name) => {
  console.log(`\n# ${name}`);
  return spawnSync(process.execPath, ['--import', 'tsx', `test/bench/${name}.bench.ts`], { stdio: 'inherit' }).status;
});
console.log(missed.length > 0 ? `\nFailed, or missed a target: ${missed.join(', ')}` : '\nAll targets met');
process.exitCode = Number(missed.length > 0);
