package dev.cleave.hadoop.inside;

import dev.cleave.shield.ShieldException;
import dev.cleave.shield.Shielded;
import dev.cleave.shield.internal.format.Drain;
import dev.cleave.shield.internal.format.Encrypting;
import dev.cleave.shield.internal.format.Feed;
import dev.cleave.shield.internal.job.Groups;
import dev.cleave.shield.internal.job.Job;
import dev.cleave.shield.internal.job.Lines;
import dev.cleave.shield.internal.job.ShuffleReader;
import dev.cleave.shield.internal.job.ShuffleWriter;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.jspecify.annotations.Nullable;

/** Runs a job's steps: a mapper, then perhaps a combiner, and perhaps a reducer. */
public final class Tasks {
  private static final String DELIMITER = "textinputformat.record.delimiter";

  private final Class<?> shield;
  private final Job job;
  private final List<String> steps;
  private final int last;
  private final Configuration configuration;

  public Tasks(Class<?> shield, Job job) {
    this.shield = shield;
    this.job = job;
    steps = job.steps();
    last = steps.size() - 1;
    configuration = new Settings(job.settings());
    if (last > 2) {
      throw wrongSteps();
    } else if (job.settings().containsKey(DELIMITER)) {
      throw new ShieldException(
          "A shield cuts its input into lines. Run cleave job without " + DELIMITER + ".");
    }
  }

  private static ShieldException wrongSteps() {
    return new ShieldException(
        "A Hadoop job's steps are a mapper, a mapper and a reducer, or a mapper, a combiner and a"
            + " reducer. Run cleave job again.");
  }

  public void map(int partitions, Feed split, Drain output) throws IOException {
    if (last == 0 && partitions != 0) {
      throw new ShieldException("The job has no reducer. Pass -D mapreduce.job.reduces=0.");
    }
    Lines lines = new Lines(job, split);
    if (last == 0) {
      Encrypting result = job.result(lines.share(), output);
      runMapper(lines, textOutput(result));
      result.finish();
      return;
    }
    ShuffleWriter shuffle = new ShuffleWriter(job, last, partitions, output);
    Grouper leaving = new Grouper((groups, types) -> shuffle.spill(groups));
    Grouper first =
        last == 1 ? leaving : new Grouper((groups, types) -> runReducer(1, groups, types, leaving));
    runMapper(lines, first);
    first.flush();
    leaving.flush();
    shuffle.finish(lines.share(), leaving.types());
  }

  public void reduce(Feed partition, Drain output) throws IOException {
    ShuffleReader shuffle = new ShuffleReader(job, last, partition);
    Encrypting result = job.result(shuffle.share(), output);
    runReducer(last, shuffle, shuffle.types(), textOutput(result));
    shuffle.requireWhole();
    result.finish();
  }

  private TextOutput textOutput(Encrypting result) {
    try {
      return new TextOutput(configuration, result);
    } catch (IllegalStateException quotesTheSetting) {
      throw new ShieldException(
          "The job's separator has variables that never resolve. Run cleave job again.");
    }
  }

  @SuppressWarnings("unchecked") // Hadoop does not check a job's type arguments either.
  private void runMapper(Lines lines, Collector output) {
    Shielded step = Shielded.of(shield, steps.get(0));
    try {
      if (!(configured(step) instanceof Mapper<?, ?, ?, ?> mapper)) {
        throw wrongSteps();
      }
      ((Mapper<Object, Object, Object, Object>) mapper)
          .run(new WrappedMapper<>().getMapContext(new LineContext(configuration, lines, output)));
    } catch (Throwable thrown) {
      throw step.conceal(thrown);
    }
    lines.requireWhole();
  }

  @SuppressWarnings("unchecked") // As above.
  private void runReducer(int index, Groups groups, String types, Collector output) {
    Shielded step = Shielded.of(shield, steps.get(index));
    try {
      if (!(configured(step) instanceof Reducer<?, ?, ?, ?> reducer)) {
        throw wrongSteps();
      }
      GroupContext context = new GroupContext(configuration, groups, types, output);
      ((Reducer<Object, Object, Object, Object>) reducer)
          .run(new WrappedReducer<>().getReducerContext(context));
    } catch (Throwable thrown) {
      throw step.conceal(thrown);
    }
  }

  private @Nullable Object configured(Shielded step) {
    Object target = step.target();
    if (target instanceof Configurable configurable) {
      configurable.setConf(configuration);
    }
    return target;
  }
}
