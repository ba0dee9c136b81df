import { couldBeOn } from '../../game/base';
import type { Board, Miniature } from '../../game/board';
import { suggestClusters } from '../../game/clusters';
import type { Unit } from '../../game/game';
import { COHERENCY, settingOf } from '../../game/settings';
import { findUnit, modelsOnTable, nameOf } from '../../game/units';
import { plural } from '../../game/wording';
import { circled, closestPair } from '../../geometry/nearest';
import type { Button, Question } from '../../protocol/play-state';
import type { Control, Ruleset } from '../../rules/ruleset';
import type { LeaderDoubt } from '../../tracking/tracked-model';

export const buttonFor = ({ move, ...control }: Control): Button => ({ ...control, command: { type: 'move', move } });

const dismissal = (label: string, question: string): Button => ({ label, command: { type: 'dismiss', question } });

function aboutMissing(unit: Unit): Question[] {
  const models = unit.models.filter((model) => model.missing).map(({ id }) => id);
  if (models.length === 0) return [];
  const one = models.length === 1;
  const buttons: Button[] = [
    { label: one ? 'Casualty' : 'Casualties', weight: 'main', command: { type: 'casualties', models } },
    { label: 'Still there', command: { type: 'keep-models', models } },
  ];
  const text = `${nameOf(unit)}: ${plural(models.length, 'model')} ${one ? 'is' : 'are'} gone from the table.`;
  return [{ id: `missing-${unit.id}`, text, buttons, models }];
}

function aboutNewLeader(unit: Unit): Question[] {
  const models = modelsOnTable(unit).map(({ id }) => id);
  if (unit.leader || unit.leaderless || !unit.losses || models.length === 0) return [];
  const buttons: Button[] = [{ label: 'No leader', command: { type: 'go-leaderless', unit: unit.id } }];
  const text = `${nameOf(unit)} has no leader. Tap the model that takes over.`;
  return [{ id: `leader-${unit.id}`, text, buttons, models, asksForLeader: true }];
}

export const doubtId = ({ serial, unit }: LeaderDoubt): string => `doubt-${serial}-${unit}`;

function aboutDoubt({ game }: Board, doubt: LeaderDoubt): Question[] {
  const unit = findUnit(game, doubt.unit);
  const models = unit ? modelsOnTable(unit).flatMap(({ id }) => (doubt.candidates.includes(id) ? id : [])) : [];
  if (!unit?.leader || models.length < 2) return [];
  const text = `${nameOf(unit)} moved, and its leader looks like the others. Tap the leader.`;
  const buttons = [dismissal('The star is right', doubtId(doubt))];
  return [{ id: doubtId(doubt), text, buttons, models, asksForLeader: true }];
}

/** Models in no unit that stand with a unit which is short of models: a casualty put back, or one found late. */
function aboutNewcomers({ game, miniatures }: Board): Question[] {
  const roomIn = (unit: Unit): number => (unit.size ?? 0) - modelsOnTable(unit).length;
  const short = game.units.filter((unit) => unit.models.length > 0 && roomIn(unit) > 0);
  if (short.length === 0) return [];
  const assigned = new Set(game.units.flatMap((unit) => unit.models.map(({ id }) => id)));
  const strays = [...miniatures.values()].filter(({ id }) => !assigned.has(id));
  const coherency = settingOf(game, COHERENCY);

  return suggestClusters(strays, coherency).flatMap((models) => {
    const group = models.map((id): Miniature => miniatures.get(id)!);
    const circles = group.map(({ footprint }) => circled(footprint));
    const [nearest] = short
      .filter((unit) => models.length <= roomIn(unit))
      .filter(({ base }) => !base || group.every(({ footprint }) => couldBeOn(footprint, base)))
      .map((unit) => ({
        unit,
        ...closestPair(
          circles,
          unit.models.map(({ footprint }) => circled(footprint)),
        ),
      }))
      .sort((a, b) => a.distance - b.distance);
    if (!nearest || nearest.distance > coherency) return [];
    const id = `join-${models[0]!}`;
    const join: Button = { label: 'Join', weight: 'main', command: { type: 'assign', unit: nearest.unit.id, models } };
    const stands = models.length === 1 ? 'stands' : 'stand';
    const text = `${plural(models.length, 'new model')} ${stands} with ${nameOf(nearest.unit)}.`;
    return { id, text, models, buttons: [join, dismissal('Not theirs', id)] };
  });
}

/** What the app needs the players to settle. What the camera raised is not asked while its picture is stale. */
export function questionsFor(
  board: Board,
  ruleset: Ruleset,
  live: boolean,
  doubts: readonly LeaderDoubt[],
): Question[] {
  const { game } = board;
  const fromRules = ruleset.prompts(game).map(({ id, text, controls }): Question => {
    return { id, text, buttons: controls.map(buttonFor), models: [] };
  });
  if (!live) return fromRules;
  const aboutLeaders = (): Question[] => [
    ...game.units.flatMap(aboutNewLeader),
    ...doubts.flatMap((doubt) => aboutDoubt(board, doubt)),
  ];
  return [
    ...fromRules,
    ...game.units.flatMap(aboutMissing),
    ...(ruleset.usesLeaders ? aboutLeaders() : []),
    ...aboutNewcomers(board),
  ];
}
