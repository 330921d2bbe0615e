package dev.cleave.hadoop.inside;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.counters.GenericCounter;

/** What mappers and reducers share. Counters and the status stay here, as they tell of the data. */
abstract class Context extends NoCluster {
  private final Configuration configuration;
  private final Collector output;
  private final Map<List<String>, Counter> counters = new HashMap<>();
  private String status = "";

  Context(Configuration configuration, Collector output) {
    this.configuration = configuration;
    this.output = output;
  }

  @Override
  public final Configuration getConfiguration() {
    return configuration;
  }

  @Override
  public final void write(Object key, Object value) throws IOException {
    output.write(key, value);
  }

  @Override
  public final Counter getCounter(Enum<?> name) {
    return getCounter(name.getDeclaringClass().getName(), name.name());
  }

  @Override
  public final Counter getCounter(String group, String name) {
    return counters.computeIfAbsent(List.of(group, name), key -> new GenericCounter(name, name));
  }

  @Override
  public final void setStatus(String message) {
    status = message;
  }

  @Override
  public final String getStatus() {
    return status;
  }

  /** Hadoop sees progress whenever a block crosses. */
  @Override
  public final void progress() {}
}
