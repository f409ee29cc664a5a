// Types are stripped before the script runs, so they change nothing about the order.
interface Dish {
  name: string;
  minutes: number;
}

function cook({ name, minutes }: Dish): Promise<string> {
  return new Promise((resolve) => setTimeout(() => resolve(name), minutes));
}

const menu: Dish[] = [
  { name: 'stew', minutes: 40 },
  { name: 'soup', minutes: 10 },
];
for (const dish of menu) cook(dish).then((name) => console.log(`${name} is ready`));
console.log('all are on the stove');

// Prints:
//   all are on the stove
//   soup is ready
//   stew is ready
