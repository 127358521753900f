import os from 'node:os';
import path from 'node:path';
import type { Identity } from '../core/report/private-text';

export function localIdentity(): Identity {
  const users = [process.env.USER, process.env.USERNAME, path.basename(os.homedir())];
  return { users: users.filter((name) => name !== undefined), hosts: [os.hostname()] };
}
