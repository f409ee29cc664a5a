export const n = await 1;
