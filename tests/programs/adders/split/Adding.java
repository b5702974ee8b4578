package oi.day2;

class Adding {
    static long add(java.util.Scanner in) {
        return in.nextLong() + in.nextLong();
    }
}
