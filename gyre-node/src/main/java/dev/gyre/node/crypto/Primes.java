package dev.gyre.node.crypto;

import dev.gyre.node.budget.Pace;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A search for a prime of exactly so many bits.
 *
 * @param safe whether half of it, rounded down, must be prime too
 * @param add if not null, the prime leaves {@code rem} when divided by this
 */
record Primes(int bits, boolean safe, @Nullable BigInteger add, @Nullable BigInteger rem) {
  private static final int CERTAINTY = 128;
  private static final int SIEVE = 1 << 16;

  /** Enough to be sure that a search which still finds nothing asks for the impossible. */
  private static final int MAX_WINDOWS = 10_000;

  private static final int[] SMALL = smallPrimes();

  static boolean isPrime(BigInteger candidate) {
    return candidate.isProbablePrime(CERTAINTY);
  }

  BigInteger find(SecureRandom random) {
    if (bits < 2 || (safe && add == null && bits < 6 && bits != 3)) {
      throw Failure.BITS_TOO_SMALL.error();
    }
    BigInteger step = add != null ? add : BigInteger.valueOf(safe ? 4 : 2);
    BigInteger offset = add != null && rem != null ? rem : BigInteger.valueOf(safe ? 3 : 1);
    for (int window = 0; window < MAX_WINDOWS && step.signum() > 0; window++) {
      // With two high bits set, the product of two such primes is twice as long.
      BigInteger start =
          new BigInteger(bits, random).setBit(bits - 1).setBit(bits - (add == null ? 2 : 1));
      start = start.subtract(start.mod(step)).add(offset);
      int width = safe && bits > 64 ? SIEVE : bits;
      BitSet composite = bits > 64 ? sieve(start, step, width) : new BitSet();
      for (int k = composite.nextClearBit(0); k < width; k = composite.nextClearBit(k + 1)) {
        Pace.heed();
        if (Thread.currentThread().isInterrupted()) {
          throw Failure.INTERRUPTED_OR_CANCELLED.error();
        }
        BigInteger candidate = start.add(step.multiply(BigInteger.valueOf(k)));
        if (candidate.bitLength() == bits && fits(candidate)) {
          return candidate;
        }
      }
    }
    throw Failure.operation("No prime has these properties");
  }

  private boolean fits(BigInteger candidate) {
    return safe
        ? candidate.isProbablePrime(1) && isPrime(candidate.shiftRight(1)) && isPrime(candidate)
        : isPrime(candidate);
  }

  /** Marks each k for which start + k * step, or the half of a safe one, has a small factor. */
  private BitSet sieve(BigInteger start, BigInteger step, int width) {
    BitSet composite = new BitSet(width);
    for (int small : SMALL) {
      BigInteger prime = BigInteger.valueOf(small);
      BigInteger stride = step.mod(prime);
      if (stride.signum() == 0) {
        continue;
      }
      long inverse = stride.modInverse(prime).longValue();
      long from = start.mod(prime).longValue();
      for (int remainder = 0; remainder <= (safe ? 1 : 0); remainder++) {
        for (int k = Math.floorMod((remainder - from) * inverse, small); k < width; k += small) {
          composite.set(k);
        }
      }
    }
    return composite;
  }

  private static int[] smallPrimes() {
    BitSet composite = new BitSet(SIEVE);
    for (int factor = 2; factor * factor < SIEVE; factor = composite.nextClearBit(factor + 1)) {
      for (int multiple = factor * factor; multiple < SIEVE; multiple += factor) {
        composite.set(multiple);
      }
    }
    return IntStream.range(3, SIEVE).filter(number -> !composite.get(number)).toArray();
  }
}
