package libraries.timezones;

import dev.cleave.Trusted;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.chrono.HijrahDate;
import java.time.chrono.JapaneseDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;

/** Zone rules, zone names and other calendars. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(Inside.at(1_774_746_000L, "Europe/Paris"));
    System.out.println(Inside.at(0, "Mars/Olympus"));
  }
}

@Trusted
final class Inside {
  @SuppressWarnings("JavaUtilDate")
  static String at(long second, String zone) {
    try {
      ZonedDateTime time = Instant.ofEpochSecond(second).atZone(ZoneId.of(zone));
      SimpleDateFormat old = new SimpleDateFormat("yyyy-MM-dd HH:mm z", Locale.US);
      old.setTimeZone(TimeZone.getTimeZone(zone));
      return Arrays.asList(
              time,
              time.format(DateTimeFormatter.ofPattern("EEEE zzzz", Locale.US)),
              time.getZone().getRules().nextTransition(time.toInstant()),
              old.format(new Date(second * 1000)),
              old.format(new Date(-20_000_000_000_000L)),
              HijrahDate.from(time),
              JapaneseDate.from(time),
              String.format(Locale.US, "%tF", time))
          .toString();
    } catch (DateTimeException e) {
      return e.toString();
    }
  }
}
