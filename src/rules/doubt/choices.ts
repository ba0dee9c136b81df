import type { Control, Doubt, Finding, Verdict } from '../ruleset';
import { allowsShot } from './trial';

const controlOf = ({ topic, ...control }: Finding): Control => control;

/** The first ruling on which the verdicts disagree, in each of its forms. Later ones turn on it, and wait for the answer. */
function choiceAmong(verdicts: readonly Verdict[]): Finding[] {
  const kinds = Math.max(...verdicts.map(({ findings = [] }) => findings.length));
  for (let kind = 0; kind < kinds; kind++) {
    const said = verdicts.flatMap(({ findings }) => findings?.[kind]?.() ?? []);
    const choice = said.filter(({ label }, i) => said.findIndex((one) => one.label === label) === i);
    if (choice.length > 1) return choice;
  }
  return [];
}

/** What the players would check to choose between some verdicts, of which the first is the likeliest. */
export const byEye = (verdicts: readonly Verdict[]): Pick<Doubt, 'line' | 'controls'> => ({
  line: (verdicts.find(allowsShot) ?? verdicts[0]!).sightLine,
  controls: choiceAmong(verdicts).map(controlOf),
});

/** For verdicts that all allow the shot. */
export function minorDoubtAmong(verdicts: readonly Verdict[]): Doubt[] {
  const choice = choiceAmong(verdicts);
  const topic = choice[0]?.topic;
  return topic
    ? [{ tag: topic.tag, minor: true, text: `Check by eye ${topic.question}.`, controls: choice.map(controlOf) }]
    : [];
}
