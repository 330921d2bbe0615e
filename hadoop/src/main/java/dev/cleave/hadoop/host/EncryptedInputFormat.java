package dev.cleave.hadoop.host;

import dev.cleave.shield.ShieldException;
import dev.cleave.shield.internal.format.Decrypting;
import dev.cleave.shield.internal.format.Gcm;
import dev.cleave.shield.internal.format.Layout;
import dev.cleave.shield.internal.job.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * Reads a split as the blocks that {@link Lines} takes. They go on to the end of the file, since
 * only the enclave sees where the split's last line ends.
 */
public final class EncryptedInputFormat extends FileInputFormat<NullWritable, byte[]> {
  @Override
  protected List<FileStatus> listStatus(JobContext job) throws IOException {
    List<FileStatus> files = super.listStatus(job);
    for (FileStatus file : files) {
      if (file.isFile() && file.getLen() < Layout.HEADER + Gcm.TAG_BYTES) {
        throw new IOException(
            file.getPath() + " is no encrypted file. Make one with cleave encrypt.");
      }
    }
    return files;
  }

  /** Without those in which no chunk starts. */
  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    List<InputSplit> splits = new ArrayList<>(super.getSplits(job));
    splits.removeIf(split -> first((FileSplit) split) == end((FileSplit) split));
    return splits;
  }

  private static long first(FileSplit split) {
    return Layout.chunkFrom(split.getStart());
  }

  private static long end(FileSplit split) {
    return Layout.chunkFrom(split.getStart() + split.getLength());
  }

  @Override
  public RecordReader<NullWritable, byte[]> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new Blocks();
  }

  private static final class Blocks extends RecordReader<NullWritable, byte[]> {
    private InputStream in = InputStream.nullInputStream();
    private byte[] block = Gcm.NOTHING;
    private boolean opened;
    private long from;
    private long to;
    private long next;

    @Override
    public void initialize(InputSplit given, TaskAttemptContext context) throws IOException {
      FileSplit split = (FileSplit) given;
      from = first(split);
      to = end(split);
      next = from;
      FSDataInputStream file =
          split.getPath().getFileSystem(context.getConfiguration()).open(split.getPath());
      in = file;
      try {
        block = Lines.opening(Decrypting.headerOf(file).bytes(), from, to);
      } catch (ShieldException e) {
        throw new IOException(split.getPath() + ": " + e.getMessage(), e);
      }
      file.seek(Layout.offsetOf(from));
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      if (opened) {
        // Past the split's end one chunk mostly does, and a long line gets ever more.
        int chunks = (int) Math.min(Layout.BLOCK_CHUNKS, Math.abs(to - next) + 1);
        block = Decrypting.read(in, chunks * Layout.SEALED);
        next += chunks;
      }
      opened = true;
      return block.length > 0;
    }

    @Override
    public NullWritable getCurrentKey() {
      return NullWritable.get();
    }

    @Override
    public byte[] getCurrentValue() {
      return block;
    }

    @Override
    public float getProgress() {
      return Math.min(1, (float) (next - from) / (to - from));
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
