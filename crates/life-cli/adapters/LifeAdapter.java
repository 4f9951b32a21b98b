// Lets `life verify` and `life bench` talk to a Java method that makes the next generation:
//
//     javac LifeAdapter.java Life.java
//     life verify --command 'java LifeAdapter Life [--function stepBoard]'
//
// The method takes and returns boolean[][] or int[][], or is void and changes its argument.
// Whatever it prints goes to stderr.

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.regex.Pattern;

final class LifeAdapter {
    public static void main(String[] args) throws Throwable {
        PrintStream replies = System.out;
        System.setOut(System.err);
        int flag = Arrays.asList(args).indexOf("--function");
        Method step = find(Class.forName(args[0]), flag < 0 ? "stepBoard" : args[flag + 1]);
        Object engine = Modifier.isStatic(step.getModifiers()) ? null : make(step.getDeclaringClass());
        Class<?> cell = step.getParameterTypes()[0] == int[][].class ? int.class : boolean.class;

        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = requests.readLine()) != null; ) {
            Object[] board = read(line, cell);
            long generations = number(line, "generations");
            long start = System.nanoTime();
            try {
                for (long done = 0; done < generations; done++) {
                    Object next = step.invoke(engine, (Object) board);
                    board = step.getReturnType() == void.class ? board : (Object[]) next;
                }
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            replies.println("{\"board\":" + Arrays.deepToString(board) + ",\"seconds\":" + seconds + "}");
            replies.flush();
        }
    }

    private static Method find(Class<?> owner, String name) throws NoSuchMethodException {
        for (Method method : owner.getDeclaredMethods()) {
            Class<?>[] takes = method.getParameterTypes();
            if (method.getName().equals(name) && takes.length == 1
                    && (takes[0] == boolean[][].class || takes[0] == int[][].class)) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodException(name + " over boolean[][] or int[][]; name yours with --function");
    }

    private static Object make(Class<?> owner) throws ReflectiveOperationException {
        var constructor = owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static Object[] read(String line, Class<?> cell) {
        int width = (int) number(line, "width");
        Object[] board = (Object[]) Array.newInstance(cell, (int) number(line, "height"), width);
        int at = line.indexOf('[', line.indexOf("\"board\""));
        for (Object row : board) {
            for (int x = 0; x < width; x++) {
                // "true" and "false" each have one "e", at the end, so the letter before it tells which.
                at = line.indexOf('e', at + 1);
                boolean alive = line.charAt(at - 1) == 'u';
                if (row instanceof int[]) ((int[]) row)[x] = alive ? 1 : 0;
                else ((boolean[]) row)[x] = alive;
            }
        }
        return board;
    }

    private static long number(String line, String key) {
        var found = Pattern.compile("\"" + key + "\": *(\\d+)").matcher(line).results().findFirst();
        return Long.parseLong(found.orElseThrow().group(1));
    }
}
