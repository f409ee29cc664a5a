package dev.gyre.node.embed.values;

import static java.util.stream.Collectors.toUnmodifiableList;

import dev.gyre.node.engine.realm.Misfit;
import java.io.File;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has a type cross as another, its form. Neither function is given null. */
public record Converter<T, F>(
    Class<T> type, Class<F> form, Function<? super T, F> toForm, Function<F, ? extends T> back) {
  /** Longer text is no number of a service's, and would take the JDK seconds to parse. */
  private static final int LONGEST_DECIMAL = 10_000;

  /** A subclass comes before its superclass. */
  static final List<Converter<?, ?>> EVERYDAY =
      Stream.<Converter<?, ?>>of(
              text(LocalDate.class, LocalDate::parse),
              text(LocalTime.class, LocalTime::parse),
              text(LocalDateTime.class, LocalDateTime::parse),
              text(OffsetTime.class, OffsetTime::parse),
              text(OffsetDateTime.class, OffsetDateTime::parse),
              text(ZonedDateTime.class, ZonedDateTime::parse),
              text(Duration.class, Duration::parse),
              text(Period.class, Period::parse),
              text(Year.class, year -> Year.of(Integer.parseInt(year))),
              text(YearMonth.class, YearMonth::parse),
              text(MonthDay.class, MonthDay::parse),
              text(ZoneOffset.class, ZoneOffset::of),
              text(ZoneId.class, ZoneId::of),
              text(BigDecimal.class, Converter::decimal),
              text(UUID.class, Converter::uuid),
              text(URI.class, URI::create),
              text(Path.class, Path::of),
              text(File.class, File::new),
              text(Currency.class, Currency::getInstance),
              text(java.sql.Date.class, java.sql.Date::valueOf),
              text(java.sql.Time.class, java.sql.Time::valueOf),
              new Converter<>(
                  java.sql.Timestamp.class,
                  Instant.class,
                  java.sql.Timestamp::toInstant,
                  java.sql.Timestamp::from),
              new Converter<>(Date.class, Instant.class, Date::toInstant, Date::from),
              new Converter<>(
                  Locale.class,
                  String.class,
                  Locale::toLanguageTag,
                  tag -> new Locale.Builder().setLanguageTag(tag).build()),
              new Converter<>(ByteBuffer.class, byte[].class, Converter::rest, ByteBuffer::wrap))
          .collect(toUnmodifiableList());

  private static <T> Converter<T, String> text(Class<T> type, Function<String, T> parse) {
    return new Converter<>(type, String.class, Object::toString, parse);
  }

  private static BigDecimal decimal(String text) {
    if (text.length() > LONGEST_DECIMAL) {
      throw new IllegalArgumentException("It has more than " + LONGEST_DECIMAL + " digits");
    }
    return new BigDecimal(text);
  }

  /** The JDK takes "1-2-3-4-5" too, and drops the digits that do not fit. */
  private static UUID uuid(String text) {
    UUID parsed = UUID.fromString(text);
    if (!parsed.toString().equalsIgnoreCase(text)) {
      throw new IllegalArgumentException("Invalid UUID string: " + text);
    }
    return parsed;
  }

  private static byte[] rest(ByteBuffer buffer) {
    return ByteBuffer.allocate(buffer.remaining()).put(buffer.duplicate()).array();
  }

  @Nullable Object formOf(Object value) {
    return toForm.apply(type.cast(value));
  }

  @SuppressWarnings("unchecked") // The value was fitted to the form, which may be a primitive.
  Object valueOf(Object fitted) {
    try {
      return back.apply((F) fitted);
    } catch (RuntimeException refused) {
      throw new Misfit("This is no " + type.getName() + ". " + refused.getMessage(), refused);
    }
  }
}
