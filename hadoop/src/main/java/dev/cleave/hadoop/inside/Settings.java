package dev.cleave.hadoop.inside;

import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;

/** A configuration of the job's settings alone. It loads no file, so no XML parser comes inside. */
final class Settings extends Configuration {
  private final Properties values = new Properties();

  Settings(Map<String, String> settings) {
    super(false);
    values.putAll(settings);
  }

  @Override
  protected synchronized Properties getProps() {
    return values;
  }
}
