package dev.cleave.partition.config;

import dev.cleave.boundary.Grants;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What each key of {@code [grants]} accepts. */
final class GrantRules {
  private static final Pattern ENDPOINT =
      Pattern.compile(
          "([A-Za-z0-9]([A-Za-z0-9._-]{0,251}[A-Za-z0-9])?|\\[[0-9A-Fa-f:.]+]):(?<port>[1-9]\\d{0,4})");

  private GrantRules() {}

  static String example(Grants.Kind kind) {
    return switch (kind) {
      case READ -> "/etc/acme/policy";
      case WRITE -> "/var/lib/acme";
      case TEMP -> "/var/tmp/acme";
      case PROTECTED -> "/var/lib/acme/private";
      case DEVICES -> "/dev/tpmrm0";
      case CONNECT -> "db.acme.com:5432";
      case ENV -> "ACME_REGION";
    };
  }

  /** What the value must be, if it is not. */
  static Optional<String> fault(Grants.Kind kind, String value) {
    Matcher endpoint = ENDPOINT.matcher(value);
    boolean path =
        value.startsWith("/")
            && value.chars().noneMatch(Character::isISOControl)
            && !value.contains("*");
    return Optional.ofNullable(
        switch (kind) {
          case READ, WRITE, TEMP, PROTECTED ->
              path ? null : "an absolute path with no wildcard; a folder grants all below it";
          case DEVICES ->
              path && Path.of(value).normalize().startsWith("/dev") ? null : "a path under /dev";
          case CONNECT ->
              endpoint.matches() && Integer.parseInt(endpoint.group("port")) <= Character.MAX_VALUE
                  ? null
                  : "a host and a port";
          case ENV -> value.matches("[A-Za-z_]\\w*") ? null : "the name of a variable";
        });
  }
}
