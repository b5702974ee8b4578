// Uses a class of its package that lies beside it.
package oi.day2;

public class Main {
    public static void main(String[] args) {
        System.out.println(Adding.add(new java.util.Scanner(System.in)));
    }
}
