package allocsim.cli;

import allocsim.input.Inputs;
import allocsim.result.BadInputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;

/** A file that is written whole or not at all, and never over an input. */
final class OutputFile {
  /** Writes what a file holds. */
  interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private final Flag flag;
  private final String name;
  private final Path target;

  /** Checks the place at once, so that no long work is wasted on it. */
  OutputFile(Flag flag, String name) {
    this.flag = flag;
    this.name = name;
    Path path = Inputs.path(name).toAbsolutePath();
    Path folder = path.getParent();
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw fault("is not an ordinary file; name a file to write");
    }
    if (folder == null || !Files.isDirectory(folder)) {
      throw fault("is in a directory that does not exist; create that first");
    }
    target = Files.exists(path) ? real(path) : real(folder).resolve(path.getFileName());
    if (!Files.isWritable(Files.exists(target) ? target : folder)) {
      throw fault("cannot be written; choose another place");
    }
  }

  private Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** A new file in a log's directory would spoil the log too. */
  void checkIsNoneOf(List<Path> inputs) {
    for (Path input : inputs) {
      if ((Files.isRegularFile(input) || Files.isDirectory(input))
          && target.startsWith(real(input))) {
        throw fault("is an input of this command, or lies in one; choose another name");
      }
    }
  }

  void write(Content content, Console console) {
    Path partial = target.resolveSibling(".allocsim-" + ProcessHandle.current().pid() + ".partial");
    partial.toFile().deleteOnExit();
    try {
      try (Writer out = Files.newBufferedWriter(partial, StandardOpenOption.CREATE_NEW)) {
        content.writeTo(out);
      }
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw failure(e);
    } finally {
      partial.toFile().delete();
    }
    console.note("Wrote " + name);
  }

  private BadInputException failure(IOException e) {
    String reason = e instanceof FileSystemException fault ? fault.getReason() : e.getMessage();
    return fault(
        "cannot be written ("
            + Objects.requireNonNullElse(reason, "access is denied")
            + "); choose another place");
  }

  private BadInputException fault(String causeAndMend) {
    return new BadInputException(flag.name() + ": " + name + " " + causeAndMend);
  }
}
