package allocsim.cli;

/** The program's entry. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    trimPicocli();
    System.exit(new Cli(Console.system()).execute(args));
  }

  static void trimPicocli() {
    // picocli would load JDBC and java.time for converters that no option uses.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time|nio).*");
    System.setProperty("picocli.disable.closures", "true");
  }
}
