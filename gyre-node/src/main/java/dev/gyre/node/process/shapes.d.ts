interface Site {
  file: string;
  line: number;
  column: number;
  text: string;
}

type AccountId = Parameters<Bindings['process/accounts']['id']>[0];
