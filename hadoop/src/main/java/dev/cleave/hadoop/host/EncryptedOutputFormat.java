package dev.cleave.hadoop.host;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Joins the values of a task, which are the blocks of one encrypted file. It ignores the keys. */
public final class EncryptedOutputFormat extends FileOutputFormat<BytesWritable, BytesWritable> {
  @Override
  public RecordWriter<BytesWritable, BytesWritable> getRecordWriter(TaskAttemptContext context)
      throws IOException {
    Path file = getDefaultWorkFile(context, ".enc");
    OutputStream out = file.getFileSystem(context.getConfiguration()).create(file, false);
    return new RecordWriter<>() {
      @Override
      public void write(BytesWritable key, BytesWritable block) throws IOException {
        out.write(block.getBytes(), 0, block.getLength());
      }

      @Override
      public void close(TaskAttemptContext ended) throws IOException {
        out.close();
      }
    };
  }
}
