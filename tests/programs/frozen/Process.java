// Prints its process id.
public class Process {
    public static void main(String[] args) throws Exception {
        String id = java.lang.management.ManagementFactory.getRuntimeMXBean().getName();
        System.in.read();
        System.out.println(id);
    }
}
