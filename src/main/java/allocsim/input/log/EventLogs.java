package allocsim.input.log;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The way in to event logs. Whatever cannot be read is a {@link BadInputException}. */
public final class EventLogs {
  /** A download inside the user's own archive. */
  private static final int MAX_ZIP_DEPTH = 2;

  private EventLogs() {}

  /** Reads a log file, a rolled log's directory, or a zip or directory that holds one log. */
  public static RecordedApplication read(Path path) {
    return read(
        LogFile.of(path), LogLimits.configured(), Runtime.getRuntime().availableProcessors());
  }

  /** The result is the same on any number of threads; with 1, no thread is started. */
  public static RecordedApplication read(LogFile file, LogLimits limits, int threads) {
    return read(file, limits, threads, new Holes(), 0);
  }

  private static RecordedApplication read(
      LogFile file, LogLimits limits, int threads, Holes holes, int zipDepth) {
    LogFile log = file.isDirectory() ? LogFinder.onlyLogIn(file, limits, holes) : file;
    if (log instanceof RolledLog rolled) {
      return new LogReader(log, limits, holes).read(rolled.parts(holes), threads);
    }
    if (zipDepth < MAX_ZIP_DEPTH && formatOf(log) == Format.ZIP) {
      try (ZipArchive zip = ZipArchive.open(log, limits)) {
        return read(zip, limits, threads, holes, zipDepth + 1);
      }
    }
    holes.addIf(RolledLog.isCompacted(log), Hole.COMPACTED);
    return new LogReader(log, limits, holes).read(List.of(log), threads);
  }

  /**
   * Whether this is meant as an event log and not as a scenario: a directory, a packed file, text
   * with Spark's events, or a running application's file. It decompresses nothing.
   */
  public static boolean isLog(Path path) {
    if (!Files.isRegularFile(path)) {
      return Files.isDirectory(path);
    }
    Format format = formatOf(LogFile.of(path));
    return (format != Format.UNKNOWN && format != Format.EMPTY)
        || path.toString().endsWith(".inprogress");
  }

  /**
   * Everything below a directory that may be a log, in order of location. The parts of a rolled log
   * are one entry. Hidden, checksum and marker files are left out; no other file is opened, so
   * {@link #read} may still refuse it, with the cause.
   */
  public static List<LogFile> find(LogFile directory) {
    return LogFinder.find(directory);
  }

  /** Puts a rolled log that {@link #find} gave together again, from the files that it listed. */
  public static LogFile rolled(LogFile home, List<LogFile> files) {
    return new RolledLog(home, files);
  }

  private static Format formatOf(LogFile file) {
    try (InputStream in = file.open()) {
      return Format.of(in.readNBytes(Format.HEAD_BYTES));
    } catch (IOException e) {
      throw Refusals.unreadable(file, e);
    }
  }
}
