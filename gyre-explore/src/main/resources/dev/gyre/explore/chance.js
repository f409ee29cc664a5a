// Chance.java takes the real function here, before the program can replace it.
return Math.random;
