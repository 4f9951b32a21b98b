//! Replacing a file loses nothing that was in it, and gives no new user access to it.

use crate::common::Folder;

#[test]
fn comments_and_rules_survive_a_run_in_place() {
    let folder = Folder::new();
    for (text, kept) in [
        ("x = 1, y = 1\no! Found in 1970.\nIt dies.\n", "#C Found in 1970.\n#C It dies.\n"),
        ("#Life 1.06\n#D Mine\n#R 23/36\n0 0\n", "#D Mine\n#R 23/36\n"),
    ] {
        folder.write("board", text);
        folder.run("board -n 0 -o board").success();
        assert!(folder.read("board").contains(kept), "{}", folder.read("board"));
    }
}

#[test]
fn an_input_with_more_than_its_board_is_replaced_only_on_request() {
    let folder = Folder::new();
    for (text, part, format) in [
        ("x = 2, y = 1\nox!", "letters", "rle"),
        ("a,b\n0,1\n", "the title or header", "csv"),
        ("let b = [[0,1]];", "the code", "json"),
    ] {
        folder.write("board", text);
        for flags in ["-o board", "-o ./board", "--checkpoint board"] {
            folder.run(&format!("board -n 0 {flags}")).assert_refused(1, part);
            assert_eq!(folder.read("board"), text);
        }
        folder.run(&format!("board -n 0 -o board --to {format}")).success();
        assert_ne!(folder.read("board"), text);
    }
}

#[cfg(target_os = "linux")]
mod as_other_users {
    use super::*;

    /// Makes a file of user 1001 and group 2000, runs `prepare`, and rewrites the file as the user
    /// `writer`, whose primary group is 3000. Returns the file's owner, group and permissions.
    fn rewritten(prepare: &str, writer: u32, groups: &str) -> String {
        let script = format!(
            "set -e; chmod 777 .; cp $LIFE life; echo o! > a.rle; chown 1001:2000 a.rle; {prepare}
             setpriv --reuid {writer} --regid 3000 --groups {groups} ./life run a.rle -o a.rle
             echo $(stat -c %u:%g a.rle) $(getfacl -cnE a.rle)"
        );
        Folder::new().shell(&script).success().trim().into()
    }

    #[test]
    #[ignore = "needs root, and the acl package"]
    fn a_file_keeps_its_group_and_its_access_control_list() {
        assert_eq!(
            rewritten("chmod 660 a.rle", 1002, "2000"),
            "1002:2000 user::rw- group::rw- other::---"
        );
        let list = "chmod 600 a.rle; setfacl -m u:1002:rw a.rle";
        assert_eq!(
            rewritten(list, 1001, "2000"),
            "1001:2000 user::rw- user:1002:rw- group::--- mask::rw- other::---"
        );
        assert_eq!(
            rewritten(list, 1002, "2000"),
            "1002:2000 user::rw- user:1001:rw- user:1002:rw- group::--- mask::rw- other::---"
        );
        assert_eq!(
            rewritten("chmod 640 a.rle; setfacl -m u:1002:rw a.rle", 1002, "3000"),
            "1002:3000 user::rw- user:1001:rw- user:1002:rw- group::--- group:2000:r-- mask::rw- \
             other::---"
        );
    }

    #[test]
    #[ignore = "needs root, and the acl package"]
    fn no_one_gains_permissions() {
        assert_eq!(
            rewritten("chmod 660 a.rle", 1001, "3000"),
            "1001:3000 user::rw- group::--- other::---"
        );
        assert_eq!(
            rewritten("chmod 640 a.rle; setfacl -d -m u:1002:rw .", 1001, "2000"),
            "1001:2000 user::rw- group::r-- other::---"
        );
    }
}
