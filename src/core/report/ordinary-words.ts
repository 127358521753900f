import { EXPLANATIONS } from '../diagnosis/explanations';
import { rulePage } from '../features/rule-page';

/** Words of system messages that the catalogue may lack, and first names and account names that are words too. */
const EVERYDAY_WORDS = `
  about access account address agent all alpha and any archive art backup base bell best beta big bill black block blue
  board book box bridge brown buffer build builder bus but cache call can car case chance chase check chip class client
  cloud cluster code compute config connect connection console container control cook copy core data day debug default
  demo denied deploy desktop dev develop developer device directory disk docker down download drive driver early edge
  else empty end engine env expired export factory failed fast fetch field file final first folder for found frame frank
  free from front gate good grace grant gray green group guest hall has have head here high home hope host hunt image
  infer inference info input invalid job key lab lane laptop large last less lib light line link list little local log
  login long low machine main manager mark master max media member memory min mini missing model monitor more mount name
  net network new next node none not notice now null object office old one only open operator output owner page park
  password path permission pilot please pod port post power price private process prod production project public
  python ray read real red refused remote request required research rich robot run runtime sample script second secret
  self server service shared short small source space stack stage start station storage store stream strong student
  success system target task team temp test that the then this time tiny tmp token tool top trace train true two
  unknown update upload valid video vision was watch way web white will win with work worker workspace workstation young
  critical error fatal verbose warn warning
`;

let vocabulary: Set<string> | undefined;

/** The words of TensorRT's messages and of our own, which grow with the catalogue. Paths and identifiers are left out. */
function knownWords(): Set<string> {
  const pages = Object.values(EXPLANATIONS).flatMap((family) => family.map((explanation) => rulePage(explanation)));
  const prose = [EVERYDAY_WORDS, ...pages].join(' ').toLowerCase();
  return new Set(prose.match(/(?<![^\s*([])[a-z]{1,30}(?=[.,:;)\]]?(?:\s|$))/g));
}

/** Whether a message could use this as a word or a number, so that it is a name only where it stands as one. */
export function isOrdinaryWord(word: string): boolean {
  if (/^(?:\p{ASCII}{0,2}|[\d.]+)$/u.test(word)) return true;
  const words = (vocabulary ??= knownWords());
  const lower = word.toLowerCase();
  return words.has(lower) || words.has(`${lower}s`) || words.has(lower.replace(/s$/, ''));
}
