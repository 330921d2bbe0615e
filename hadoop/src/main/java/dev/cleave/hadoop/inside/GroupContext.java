package dev.cleave.hadoop.inside;

import static java.util.Objects.requireNonNull;

import dev.cleave.shield.ShieldException;
import dev.cleave.shield.internal.job.Groups;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.jspecify.annotations.Nullable;

/** Gives a reducer what a {@link Grouper} gathered. As in Hadoop, one object serves every value. */
final class GroupContext extends Context
    implements ReduceContext<Object, Object, Object, Object>, Iterator<Object> {
  private final Groups groups;
  private final String types;
  private final DataInputBuffer run = new DataInputBuffer();
  private @Nullable Writable key;
  private @Nullable Writable value;
  private boolean inGroup;

  /** Whether {@link #value} has been read and not yet handed out. */
  private boolean ahead;

  GroupContext(Configuration configuration, Groups groups, String types, Collector output) {
    super(configuration, output);
    this.groups = groups;
    this.types = types;
  }

  @Override
  public boolean nextKey() throws IOException {
    byte[] bytes = groups.nextKey();
    inGroup = bytes != null;
    ahead = false;
    if (bytes == null) {
      return false;
    }
    if (key == null) {
      key = make(types.substring(0, types.indexOf(' ')));
      value = make(types.substring(types.indexOf(' ') + 1));
    }
    run.reset(bytes, bytes.length);
    key.readFields(run);
    run.reset(bytes, 0);
    ahead = readValue();
    return true;
  }

  /** The name is authentic: a mapper in an enclave wrote objects of that class. */
  private Writable make(String name) throws IOException {
    if (name.equals(NullWritable.class.getName())) {
      return NullWritable.get();
    }
    try {
      var constructor =
          Class.forName(name, false, Thread.currentThread().getContextClassLoader())
              .asSubclass(Writable.class)
              .getDeclaredConstructor();
      constructor.setAccessible(true);
      Writable made = constructor.newInstance();
      if (made instanceof Configurable configurable) {
        configurable.setConf(getConfiguration());
      }
      return made;
    } catch (ReflectiveOperationException e) {
      throw new ShieldException(
          name + " cannot be made. Give it a constructor without parameters.");
    }
  }

  private boolean hasValue() throws IOException {
    if (inGroup && run.getPosition() == run.getLength()) {
      byte[] next = groups.nextRun();
      inGroup = next != null;
      if (next != null) {
        run.reset(next, next.length);
      }
    }
    return inGroup;
  }

  private boolean readValue() throws IOException {
    if (!hasValue()) {
      return false;
    }
    run.readByte();
    requireNonNull(value).readFields(run);
    return true;
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    boolean found = readValue() || nextKey();
    ahead = found;
    return found;
  }

  @Override
  public Object getCurrentKey() {
    return requireNonNull(key);
  }

  @Override
  public Object getCurrentValue() {
    return requireNonNull(value);
  }

  @Override
  public Iterable<Object> getValues() {
    return () -> this;
  }

  @Override
  public boolean hasNext() {
    try {
      return ahead || hasValue();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Object next() {
    try {
      if (!ahead && !readValue()) {
        throw new NoSuchElementException();
      }
      ahead = false;
      return getCurrentValue();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
