import { escapeRegExp } from '../model/text';

const HOME =
  /(\/(?:home|Users|users?)\/|[A-Z]:\\+(?:Users|Documents and Settings)\\+)([^\s/\\"':]{1,64}(?: \w{1,30}(?=\\))?)/g;
const LOGIN = /\b([\w.+-]{1,64})@([A-Z][\w.-]{0,100}\w)/gi;
const SERVER = /(?<![^\s:="'(])(?:\/\/|\\\\)(?![\w.]{0,60}(?:nvidia|github)\.com)([A-Z][\w.-]{0,100})(?=[:/\\])/gi;
/** A version such as 10.16.2.5 looks like an address, but follows a word that says what it is. */
const ADDRESS = /(?<!(?:tensorrt|trt|version|\.so)[ :=/.-]{1,3})\b(?:10|127|172|192)(?:\.\d{1,3}){3}\b/gi;
const GPU_UUID = /\bGPU-[\da-f]{8}-[\da-f-]{27}/g;
/** Accounts that say nothing of a person, and whose names are ordinary words in a log. */
const IMPERSONAL = /^(?:root|user|ubuntu|nvidia|jetson|admin|app|runner|localhost|torch|orin|xavier|nano)$/i;

/** Names that are known to be private on this machine. */
export interface Identity {
  users: string[];
  hosts: string[];
}

/** Replaces home folders, and then every other occurrence of the user and host names that they and prompts give away. */
export function redact(text: string, known: Identity): string {
  const logins = [...text.matchAll(LOGIN)].filter(([, , host]) => !host?.startsWith('torch.'));
  const users = [
    ...known.users,
    ...[...text.matchAll(HOME)].map(([, , name = '']) => name),
    ...logins.map(([, name = '']) => name),
  ];
  const hosts = [
    ...known.hosts,
    ...logins.map(([, , name = '']) => name),
    ...[...text.matchAll(SERVER)].map(([, name = '']) => name),
  ];

  let result = text.replace(HOME, '$1USER').replace(GPU_UUID, 'GPU-UUID').replace(ADDRESS, 'ADDRESS');
  for (const [names, placeholder] of [
    [hosts, 'HOST'],
    [users, 'USER'],
  ] as const) {
    for (const name of new Set(names.filter((candidate) => candidate.length > 2 && !IMPERSONAL.test(candidate)))) {
      result = result.replace(new RegExp(`(?<![A-Za-z\\d])${escapeRegExp(name)}(?![A-Za-z\\d])`, 'g'), placeholder);
    }
  }
  return result;
}
