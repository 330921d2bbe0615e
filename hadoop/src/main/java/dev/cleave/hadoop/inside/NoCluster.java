package dev.cleave.hadoop.inside;

import dev.cleave.shield.ShieldException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.security.Credentials;

/**
 * The parts of a context that tell of the cluster. Only the host could answer them, and Hadoop's
 * own context would bring its file systems and security inside.
 */
@SuppressWarnings("deprecation") // The interface still has these.
abstract class NoCluster implements TaskInputOutputContext<Object, Object, Object, Object> {
  static ShieldException absent(String method) {
    return new ShieldException(
        "Code behind the shield called the context's "
            + method
            + ", which only the host could answer. Pass what it needs with cleave job --set.");
  }

  @Override
  public final Credentials getCredentials() {
    throw absent("getCredentials");
  }

  @Override
  public final JobID getJobID() {
    throw absent("getJobID");
  }

  @Override
  public final int getNumReduceTasks() {
    throw absent("getNumReduceTasks");
  }

  @Override
  public final Path getWorkingDirectory() {
    throw absent("getWorkingDirectory");
  }

  @Override
  public final Class<?> getOutputKeyClass() {
    throw absent("getOutputKeyClass");
  }

  @Override
  public final Class<?> getOutputValueClass() {
    throw absent("getOutputValueClass");
  }

  @Override
  public final Class<?> getMapOutputKeyClass() {
    throw absent("getMapOutputKeyClass");
  }

  @Override
  public final Class<?> getMapOutputValueClass() {
    throw absent("getMapOutputValueClass");
  }

  @Override
  public final String getJobName() {
    throw absent("getJobName");
  }

  @Override
  public final Class<? extends InputFormat<?, ?>> getInputFormatClass() {
    throw absent("getInputFormatClass");
  }

  @Override
  public final Class<? extends Mapper<?, ?, ?, ?>> getMapperClass() {
    throw absent("getMapperClass");
  }

  @Override
  public final Class<? extends Reducer<?, ?, ?, ?>> getCombinerClass() {
    throw absent("getCombinerClass");
  }

  @Override
  public final Class<? extends Reducer<?, ?, ?, ?>> getReducerClass() {
    throw absent("getReducerClass");
  }

  @Override
  public final Class<? extends OutputFormat<?, ?>> getOutputFormatClass() {
    throw absent("getOutputFormatClass");
  }

  @Override
  public final Class<? extends Partitioner<?, ?>> getPartitionerClass() {
    throw absent("getPartitionerClass");
  }

  @Override
  public final RawComparator<?> getSortComparator() {
    throw absent("getSortComparator");
  }

  @Override
  public final String getJar() {
    throw absent("getJar");
  }

  @Override
  public final RawComparator<?> getCombinerKeyGroupingComparator() {
    throw absent("getCombinerKeyGroupingComparator");
  }

  @Override
  public final RawComparator<?> getGroupingComparator() {
    throw absent("getGroupingComparator");
  }

  @Override
  public final boolean getJobSetupCleanupNeeded() {
    throw absent("getJobSetupCleanupNeeded");
  }

  @Override
  public final boolean getTaskCleanupNeeded() {
    throw absent("getTaskCleanupNeeded");
  }

  @Override
  public final boolean getProfileEnabled() {
    throw absent("getProfileEnabled");
  }

  @Override
  public final String getProfileParams() {
    throw absent("getProfileParams");
  }

  @Override
  public final Configuration.IntegerRanges getProfileTaskRange(boolean isMap) {
    throw absent("getProfileTaskRange");
  }

  @Override
  public final String getUser() {
    throw absent("getUser");
  }

  @Override
  public final boolean getSymlink() {
    throw absent("getSymlink");
  }

  @Override
  public final Path[] getArchiveClassPaths() {
    throw absent("getArchiveClassPaths");
  }

  @Override
  public final URI[] getCacheArchives() {
    throw absent("getCacheArchives");
  }

  @Override
  public final URI[] getCacheFiles() {
    throw absent("getCacheFiles");
  }

  @Override
  public final Path[] getLocalCacheArchives() {
    throw absent("getLocalCacheArchives");
  }

  @Override
  public final Path[] getLocalCacheFiles() {
    throw absent("getLocalCacheFiles");
  }

  @Override
  public final Path[] getFileClassPaths() {
    throw absent("getFileClassPaths");
  }

  @Override
  public final String[] getArchiveTimestamps() {
    throw absent("getArchiveTimestamps");
  }

  @Override
  public final String[] getFileTimestamps() {
    throw absent("getFileTimestamps");
  }

  @Override
  public final int getMaxMapAttempts() {
    throw absent("getMaxMapAttempts");
  }

  @Override
  public final int getMaxReduceAttempts() {
    throw absent("getMaxReduceAttempts");
  }

  @Override
  public final TaskAttemptID getTaskAttemptID() {
    throw absent("getTaskAttemptID");
  }

  @Override
  public final float getProgress() {
    throw absent("getProgress");
  }

  @Override
  public final OutputCommitter getOutputCommitter() {
    throw absent("getOutputCommitter");
  }
}
