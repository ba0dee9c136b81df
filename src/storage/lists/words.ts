/** What the 40k app and those that imitate it call things, in English, French, German, Spanish and Italian. */

const anyOf = (...words: string[]): string => `(?:${words.join('|')})`;

export const BATTLE_SIZE = new RegExp(
  `^(?:battle size: )?${anyOf(
    'combat patrol|incursion|strike force|onslaught',
    'patrouille|force de frappe|offensive',
    'kampfpatrouille|einsatztruppe|einsatzverband|einfall|ansturm',
    'patrulla|incursión|fuerza de choque|conquista',
    'pattuglia|incursione|forza d.attacco|assalto',
  )}$`,
  'i',
);

export const CHARACTERS =
  /^(characters?|epic heroe?s?|personnages?|charakter(e|modelle?)?|personajes?|personaggio?):?$/i;

/** The headings that no other game has. */
export const SECTION = new RegExp(
  `^${anyOf(
    'epic heroe?s?|battleline|dedicated transports?|other datasheets|allied units|attached units',
    'ligne|transports? assignés?|autres fiches techniques|unités (?:alliées|attachées)',
    'linientruppen|(?:andere|weitere|sonstige) datenblätter|(?:angeschlossene|verbündete) einheiten',
    'línea de batalla|transportes dedicados|otras hojas de datos|unidades (?:aliadas|adjuntas)',
    'linea di battaglia|trasporti appositi|altre schede(?: tecniche)?|unità (?:alleate|aggregate)',
  )}:?$`,
  'i',
);

export const ATTACHED_UNIT = new RegExp(
  `^${anyOf(
    '(?:attached unit|unité attachée|angeschlossene einheit|unidad adjunta|unità aggregata) (?:\\d+|[a-z]\\b)',
    'unité \\d+ attachée',
  )}`,
  'i',
);
export const ATTACHED_AS = /^(attached as|attachée? en tant que|angeschlossen als|adjunta como|aggregata come) ?:/i;
export const BODYGUARD = /bodyguard|gardes? du corps|leibw|escolta|guardaespaldas|guardi[ae] del corpo/i;

/** What a list says of a unit among its wargear, which is no weapon. */
export const HONOUR = new RegExp(
  `^${anyOf(
    'warlord|general|reinforced|.* character|seigneur de guerre|kriegsherr|señor de la guerra|generale|signore della guerra',
    '(?:e|enhancements?|optimisations?|verbesserung(?:en)?|mejoras?|potenziament[io]) ?:.*',
  )}$`,
  'i',
);

export const SIGNATURE =
  /^(export(ed|é|iert|ad[ao])|esportat[ao]|created|built|créée?|erstellt) (with|avec|mit|con) |^end of roster$/i;
