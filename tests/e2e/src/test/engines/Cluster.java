import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/**
 * {@code FOLDER FILE}: runs HDFS and YARN on loopback, with the file as /log.enc, and writes
 * site.xml for clients. It then copies out the path that it reads, and stops. Hadoop has no setting
 * for the shuffle's address, which answers on all, but only to holders of a job's token.
 */
public class Cluster {
  public static void main(String[] args) throws Exception {
    try {
      run(args[0], args[1]);
    } catch (Throwable failure) {
      failure.printStackTrace();
    }
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(0);
  }

  static void run(String folder, String file) throws Exception {
    System.setProperty("java.io.tmpdir", folder);
    Configuration site = new YarnConfiguration();
    site.set("hadoop.tmp.dir", folder + "/tmp");
    site.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, folder + "/hdfs");
    site.set("yarn.nodemanager.aux-services", "mapreduce_shuffle");
    site.set("yarn.nodemanager.aux-services.mapreduce_shuffle.class", "org.apache.hadoop.mapred.ShuffleHandler");
    site.set("mapreduce.shuffle.port", "0");
    site.set("yarn.scheduler.capacity.root.queues", "default");
    site.set("yarn.scheduler.capacity.root.default.capacity", "100");
    site.set("yarn.nodemanager.vmem-check-enabled", "false");
    site.set("yarn.nodemanager.disk-health-checker.enable", "false");
    site.set("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "100");
    site.set("yarn.minicluster.yarn.nodemanager.resource.memory-mb", "8192");
    FileSystem hdfs = new MiniDFSCluster.Builder(site).build().getFileSystem();
    hdfs.copyFromLocalFile(new Path("file:" + file), new Path("/log.enc"));
    MiniYARNCluster yarn = new MiniYARNCluster("cleave", 1, 1, 1);
    yarn.init(site);
    yarn.start();
    yarn.waitForNodeManagersToConnect(60_000);

    Configuration client = new Configuration(yarn.getConfig());
    client.set("mapreduce.framework.name", "yarn");
    // Otherwise the tasks would get the client's class path.
    client.set("yarn.is.minicluster", "false");
    client.set("mapreduce.application.classpath", System.getProperty("java.class.path"));
    client.set("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", "100");
    client.set("yarn.app.mapreduce.am.command-opts", "-XX:TieredStopAtLevel=1");
    client.set("mapred.child.java.opts", "-XX:TieredStopAtLevel=1");
    client.set("mapreduce.map.speculative", "false");
    client.set("mapreduce.reduce.speculative", "false");
    client.set("mapreduce.job.maxtaskfailures.per.tracker", "10");
    try (OutputStream out = Files.newOutputStream(java.nio.file.Path.of(folder, "site.xml"))) {
      client.writeXml(out);
    }
    System.out.println("ready");
    hdfs.copyToLocalFile(new Path(IO.readln()), new Path("file:" + folder + "/copy"));
    System.out.println("copied");
  }
}
