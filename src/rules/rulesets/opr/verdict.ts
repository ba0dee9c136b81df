import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { lengthFigure } from '../../../game/words/lengths';
import { plural } from '../../../game/words/wording';
import { lineTouches } from '../../../geometry/boundary';
import { circleGap } from '../../../geometry/nearest';
import { limitText } from '../../../geometry/tape';
import { idsOf, nameOfPrism, type Fighter } from '../../kit/battlefield';
import { unitHas } from '../../kit/keywords';
import { lineOf, type Span } from '../../kit/ruler';
import { Encounter, isDoubtful, isWithin, once, type Aim, type Volley } from '../../kit/shoot-and-charge/encounter';
import { shotVerdict, volleyFacts, withFacts, type VolleyFacts, type Words } from '../../kit/shoot-and-charge/verdict';
import { shareOf } from '../../kit/shooting';
import type { Detail, Verdict } from '../../ruleset';
import { armedAgainst } from './effects';
import { nameOfBlocker, screensBut } from './perimeters';
import { bestRun, chargeAt, isEngaging, STRIKE, type Run } from './positions';
import { stateOf } from './state';
import { fieldOf, groundOf, isMostlyInCover, isWhollyInCover } from './terrain';

export interface Facts extends VolleyFacts<{ overNine: number }> {
  readonly fighters: number;
  readonly mayCharge: boolean;
}

const NINE = 9;
const overNine = ({ inRange }: Aim): number => inRange.filter((span) => !isWithin(span, NINE)).length;

function coveredAgainst(encounter: Encounter, { seers }: Volley): Fighter[] {
  const [{ ruler, sightlines }, ground] = [encounter, groundOf(encounter.game)];
  const { targets } = ruler;
  if (targets.length === 1) {
    const sheltered = isMostlyInCover(ground, targets[0]!);
    return encounter.covered(seers, (firer) => sheltered || sightlines.missesMostOf(firer, targets[0]!));
  }
  const outside = targets.filter((model) => !isWhollyInCover(ground, model));
  return encounter.covered(seers, (firer) => {
    let [plain, left] = [0, outside.length];
    // It ends as soon as the count could no longer go the other way.
    while (2 * plain < targets.length && 2 * (plain + left) >= targets.length) {
      if (sightlines.seesAllOf(firer, outside[--left]!)) plain++;
    }
    return 2 * plain < targets.length;
  });
}

/** A solid or a unit on the line of a charge, which the players must find their way round. */
function inTheWay({ game, shooter, target }: Encounter, span: Span): string | undefined {
  if (unitHas(shooter, 'flying')) return undefined;
  const { from, to } = lineOf(span);
  const prism = screensBut(game, shooter, target)
    .filter((screen) => circleGap(screen, span.from) <= span.distance)
    .map((screen) => screen.whole())
    .find(({ effect, region }) => effect === 'solid' && lineTouches(from, to, region));
  return prism && (nameOfBlocker(prism) ?? `the ${nameOfPrism(prism)}`);
}

function chargeDetail(encounter: Encounter, { span, reach }: Run): Detail {
  const { measure } = encounter.ruler;
  const [reaches, doubtful] = [isWithin(span, reach), isDoubtful(span, reach)];
  const [slowed, obstacle] = [
    reach < chargeAt(encounter.shooter, encounter.target),
    reaches && inTheWay(encounter, span),
  ];
  const parts = [
    `${reaches ? 'reaches' : 'falls short'}, ${lengthFigure(measure, span)} of ${limitText(measure, reach)}${slowed ? ' over difficult ground' : ''}`,
    doubtful && 'too close to call',
    slowed && !reaches && 'a way round may reach',
    obstacle && `${obstacle} is in the way`,
  ];
  const models = reaches ? idsOf([span.from]) : [];
  return { label: 'Charge', text: parts.filter(Boolean).join('; '), models, doubtful: doubtful || undefined };
}

export function verdictOn(game: PlacedGame, shooter: PlacedUnit, target: PlacedUnit): Verdict<Facts> {
  const encounter = new Encounter(
    game,
    fieldOf(game),
    armedAgainst(shooter, target),
    target,
    screensBut(game, shooter, target),
  );
  const { ruler } = encounter;
  const run = bestRun(game, shooter, target, ruler);
  const strikers = ruler.isWellBeyond(STRIKE)
    ? []
    : ruler.firers.filter((one) => isWithin(ruler.nearestTo(one), STRIKE));
  const { answer, closeCall } = ruler.judge(
    () => ({
      volley: encounter.volley({ indirect: 'indirect' }),
      charges: run !== undefined && ruler.within(run.span, run.reach, 'a Charge of'),
    }),
    ({ volley, charges }) => `${volley.gist} ${charges}`,
  );
  const { volley } = answer;
  const covered = once(() => coveredAgainst(encounter, volley));

  const facts = once((): Facts => ({
    ...volleyFacts(volley, covered(), (aim) => ({ overNine: overNine(aim) })),
    fighters: strikers.length,
    mayCharge: answer.charges,
  }));

  const words: Words = {
    unseen: 'No line of sight',
    nameOfObstacle: nameOfBlocker,
    band: (aim) => ({ text: `${overNine(aim)} over ${limitText(ruler.measure, NINE)}`, limit: NINE }),
    cover() {
      const [against, all] = [covered(), volley.seers.length];
      const split = against.length % all === 0 ? '' : ` (covered against ${against.length} of ${plural(all, 'model')})`;
      return { against, text: (2 * against.length > all ? 'in cover' : 'not in cover') + split };
    },
  };
  const shot = shotVerdict(encounter, volley, words);
  const engaged = isEngaging(ruler.closest);
  const melee: Detail = {
    label: 'Melee',
    text: `${engaged ? 'engaged, ' : ''}${shareOf(strikers.length, ruler.firers.length)} within ${limitText(ruler.measure, STRIKE)} to strike`,
    models: idsOf(strikers),
  };
  const details = (): Detail[] => [
    ...shot.details(),
    ...(run ? [chargeDetail(encounter, run)] : []),
    ...(strikers.length > 0 ? [melee] : []),
  ];
  const tag = [shot.tag, answer.charges && !engaged && 'charge'].filter(Boolean).join(' · ') || undefined;
  const rushed =
    stateOf(shooter).rushed &&
    shot.outcome === 'target' &&
    ({
      outcome: 'check',
      headline: 'Rushed',
      reason: `${shot.reason} A unit that has Rushed does not shoot.`,
    } as const);
  return withFacts({ ...shot, ...rushed, details, tag, closeCall, offersCharge: answer.charges }, facts);
}
