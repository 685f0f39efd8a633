use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let n: usize = input.read()?;
    let mut links = vec![Vec::new(); n];
    for _ in 1..n {
        let (a, b) = (input.index()?, input.index()?);
        links[a].push(b);
        links[b].push(a);
    }
    let (mut parent, mut jump, mut depth) = (vec![0; n], vec![0; n], vec![0; n]);
    let mut stack = vec![0];
    while let Some(u) = stack.pop() {
        // Two jumps of one length join into a longer one, so a climb takes O(log N) of them.
        let joins = depth[u] - depth[jump[u]] == depth[jump[u]] - depth[jump[jump[u]]];
        let (above, target) = (parent[u], if joins { jump[jump[u]] } else { u });
        for &v in links[u].iter().filter(|&&v| v != above) {
            (parent[v], jump[v], depth[v]) = (u, target, depth[u] + 1);
            stack.push(v);
        }
    }
    for _ in 0..input.read::<usize>()? {
        let (mut u, mut v) = (input.index()?, input.index()?);
        if depth[u] < depth[v] {
            (u, v) = (v, u);
        }
        while depth[u] > depth[v] {
            u = if depth[jump[u]] < depth[v] { parent[u] } else { jump[u] };
        }
        while u != v {
            (u, v) = if jump[u] == jump[v] { (parent[u], parent[v]) } else { (jump[u], jump[v]) };
        }
        output.line(u + 1)?;
    }
    Ok(())
}
