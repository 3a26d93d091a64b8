package org.diffkt.external;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Calls every native method as DiffKt would, and as it should not. */
final class ExternalTest {
    /** The arrays are the inputs, then res. */
    interface Call {
        void run(float[][] arrays, int size);
    }

    interface Definition {
        float at(float[][] arrays, int i);
    }

    static final class Method {
        final String name;
        final int arrays;
        final int ulps;
        final Call call;
        final Definition definition;

        Method(String name, int arrays, int ulps, Call call, Definition definition) {
            this.name = name;
            this.arrays = arrays;
            this.ulps = ulps;
            this.call = call;
            this.definition = definition;
        }
    }

    private static final External OPS = new External();
    private static final float[] SPECIAL = {
        0f, -0f, Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.MIN_VALUE, -1f,
    };
    private static final int THREADED_SIZE = (1 << 20) + 3;

    private static final List<Method> METHODS = List.of(
        new Method("plus", 3, 0, (v, n) -> OPS.plus(v[0], v[1], v[2], n),
                   (v, i) -> v[0][i] + v[1][i]),
        new Method("minus", 3, 0, (v, n) -> OPS.minus(v[0], v[1], v[2], n),
                   (v, i) -> v[0][i] - v[1][i]),
        new Method("times", 3, 0, (v, n) -> OPS.times(v[0], v[1], v[2], n),
                   (v, i) -> v[0][i] * v[1][i]),
        new Method("unaryMinus", 2, 0, (v, n) -> OPS.unaryMinus(v[0], v[1], n),
                   (v, i) -> -v[0][i]),
        new Method("exp", 2, 1, (v, n) -> OPS.exp(v[0], v[1], n),
                   (v, i) -> (float) Math.exp(v[0][i])),
        new Method("log", 2, 1, (v, n) -> OPS.log(v[0], v[1], n),
                   (v, i) -> (float) Math.log(v[0][i])),
        new Method("lgamma", 2, 0, (v, n) -> OPS.lgamma(v[0], v[1], n),
                   (v, i) -> External.lgamma(v[0][i])),
        new Method("digamma", 2, 0, (v, n) -> OPS.digamma(v[0], v[1], n),
                   (v, i) -> External.digamma(v[0][i])),
        new Method("polygamma", 2, 0, (v, n) -> OPS.polygamma(3, v[0], v[1], n),
                   (v, i) -> External.polygamma(3, v[0][i])),
        new Method("ifThenElse", 4, 0, (v, n) -> OPS.ifThenElse(v[0], v[1], v[2], v[3], n),
                   (v, i) -> v[0][i] > 0 ? v[1][i] : v[2][i]));

    private static int passed;
    private static int failed;

    private static void check(boolean good, String what) {
        if (good) {
            passed++;
        } else {
            failed++;
            System.out.println("FAIL " + what);
        }
    }

    private static boolean near(float got, float want, int ulps) {
        return Math.abs((long) Float.floatToIntBits(got) - Float.floatToIntBits(want)) <= ulps;
    }

    private static float[][] draw(int count, int length) {
        Random random = new Random(length);
        float[][] arrays = new float[count][length];
        for (float[] array : arrays) {
            for (int i = 0; i < length; i++) {
                int pick = random.nextInt(64);
                array[i] = pick < SPECIAL.length ? SPECIAL[pick] : random.nextFloat() * 24 - 4;
            }
        }
        return arrays;
    }

    /** With res as array number `res`: whether its first `size` elements, and no others, change. */
    private static boolean computes(Method method, int size, int res) {
        float[][] before = draw(method.arrays, size + 2);
        float[][] after = Arrays.stream(before).map(float[]::clone).toArray(float[][]::new);
        float[][] arguments = after.clone();
        arguments[method.arrays - 1] = after[res];
        method.call.run(arguments, size);
        for (int k = 0; k < method.arrays; k++) {
            for (int i = 0; i < size + 2; i++) {
                boolean written = k == res && i < size;
                float want = written ? method.definition.at(before, i) : before[k][i];
                if (!near(after[k][i], want, written ? method.ulps : 0)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean raises(Class<?> kind, Runnable action) {
        try {
            action.run();
            return false;
        } catch (RuntimeException error) {
            return kind.isInstance(error);
        }
    }

    private static void checkRefusal(Method method, String what, Class<?> kind, float[][] arrays,
                                     int size) {
        String before = Arrays.deepToString(arrays);
        check(raises(kind, () -> method.call.run(arrays, size))
                  && before.equals(Arrays.deepToString(arrays)),
              method.name + " refuses " + what);
    }

    private static void checkMethod(Method method) {
        for (int res = 0; res < method.arrays; res++) {
            for (int size : new int[] {0, 1, 7, 1001}) {
                check(computes(method, size, res), method.name + " of " + size + " into " + res);
            }
            float[][] arrays = draw(method.arrays, 4);
            arrays[res] = null;
            checkRefusal(method, "null as " + res, NullPointerException.class, arrays, 4);
            arrays[res] = new float[3];
            checkRefusal(method, "a short " + res, IllegalArgumentException.class, arrays, 4);
        }
        checkRefusal(method, "-1", IllegalArgumentException.class, draw(method.arrays, 4), -1);
        check(computes(method, THREADED_SIZE, 0), method.name + " on threads");
        check(IntStream.range(0, 16).parallel().allMatch(i -> computes(method, 500 + i, 1)),
              method.name + " from several Java threads");
    }

    private static void checkScalars() {
        check(near(External.lgamma(0.5f), 0.5723649f, 1), "lgamma(0.5)");
        check(near(External.digamma(1f), -0.5772157f, 1), "digamma(1)");
        check(near(External.polygamma(0, 1f), -0.5772157f, 1), "polygamma(0, 1)");
        check(near(External.polygamma(1, 0.5f), 4.934802f, 1), "polygamma(1, 0.5)");
        check(External.polygamma(1, -1f) == Float.POSITIVE_INFINITY, "polygamma(1, -1)");
        check(External.polygamma(64, 30f) < 0, "polygamma(64, 30)");
        for (int n : new int[] {-1, 65, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
            check(raises(IllegalArgumentException.class, () -> External.polygamma(n, 1f)),
                  "scalar polygamma refuses order " + n);
            check(raises(IllegalArgumentException.class,
                         () -> OPS.polygamma(n, new float[1], new float[1], 1)),
                  "polygamma refuses order " + n);
        }
    }

    public static void main(String[] arguments) {
        System.load(arguments[0]);
        METHODS.forEach(ExternalTest::checkMethod);
        checkScalars();
        System.out.println(passed + " passed, " + failed + " failed");
        System.exit(failed == 0 ? 0 : 1);
    }
}
